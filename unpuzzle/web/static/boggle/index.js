import { photoMode } from "../photo/intake.js";
import { tileBoard } from "./board.js";
import { startGame } from "./game.js";
import { photo } from "./photo.js";
import { play } from "./play.js";

export default {
  title: "Boggle",
  modes: { Play: play, ...photoMode(photo) },
  open: (text) => startGame(text),
  replay(puzzle, steps) {
    const board = tileBoard(puzzle, { label: "The saved board" });
    function show(count) {
      const [word, tiles] = steps[count - 1] ?? ["", []];
      board.show(tiles.map((number) => board.spots[number]));
      return word;
    }
    return { element: board.element, show };
  },
};
