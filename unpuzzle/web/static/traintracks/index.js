import { inspect } from "../api.js";
import { photoMode } from "../photo/intake.js";
import { photo } from "../photo/view.js";
import { place } from "../text.js";
import { piecesOf, trackBoard } from "./board.js";
import { editor } from "./editor.js";
import { startGame } from "./game.js";
import { play } from "./play.js";
import { watch } from "./watch.js";

export default {
  title: "Train Tracks",
  modes: { Play: play, Build: editor, ...photoMode(photo), Watch: watch },
  async open(text) {
    const { puzzle, progress } = await inspect("traintracks", text);
    startGame(puzzle, piecesOf(progress));
  },
  replay(puzzle, steps) {
    const board = trackBoard(puzzle, { label: "The saved track" });
    function show(count) {
      board.show({ pieces: piecesOf(steps.slice(0, count)) });
      return count ? `${place(...steps[count - 1])}.` : "";
    }
    return { element: board.element, show };
  },
};
