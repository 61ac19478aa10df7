import { pegBoard } from "./board.js";
import { editor } from "./editor.js";
import { after, jumpName, problemOf, startGame } from "./game.js";
import { play } from "./play.js";

export default {
  title: "Peg solitaire",
  modes: { Play: play, Build: editor },
  open: (text) => startGame(text),
  replay(puzzle, steps, layout) {
    const problem = problemOf({ puzzle, layout });
    const board = pegBoard(problem, { label: "The saved game" });
    function show(count) {
      board.show({ pegs: after(problem.start, steps.slice(0, count)), landed: `${steps[count - 1]?.[1]}` });
      return count ? `${jumpName(steps[count - 1])}.` : "";
    }
    return { element: board.element, show };
  },
};
