import { inspect } from "../api.js";
import { photoMode } from "../photo/intake.js";
import { photo } from "../photo/view.js";
import { play } from "../player/play.js";
import { place } from "../text.js";
import { editor } from "./editor.js";
import { startTrack } from "./game.js";
import { trackPicture } from "./picture.js";
import { piecesOf } from "./pieces.js";
import { watch } from "./watch.js";

export default {
  title: "Train Tracks",
  modes: { Play: play, Build: editor, ...photoMode(photo), Watch: watch },
  async open(text) {
    const { puzzle, progress } = await inspect("traintracks", text);
    await startTrack(puzzle, piecesOf(progress));
  },
  replay(puzzle, steps) {
    const board = trackPicture(puzzle, "The saved track");
    function show(count) {
      board.show(piecesOf(steps.slice(0, count)));
      return count ? `${place(...steps[count - 1])}.` : "";
    }
    return { element: board.element, show };
  },
};
