// The section of any kind that has layers.
import { photoMode } from "../photo/intake.js";
import { build } from "./build.js";
import { puzzleExhibit } from "./exhibit.js";
import { startGame } from "./games.js";
import { photo } from "./photo.js";
import { play } from "./play.js";

export const sectionOf = ({ name, title, reads_photos }) => ({
  title,
  modes: { Play: play, Build: build, ...(reads_photos && photoMode((signal) => photo(signal, name))) },
  open: (text) => startGame(name, text),
  replay(puzzle, facts) {
    const { element, show } = puzzleExhibit(name, puzzle, "The saved solution");
    return { element, show: (count) => (show(Object.fromEntries(facts.slice(0, count).map((fact) => [fact, true]))), "") };
  },
});
