// Playing Train Tracks.
import { caller } from "../api.js";
import { go } from "../dom.js";
import { recentCard } from "../recent.js";
import { recall, remember } from "../storage.js";
import { plural, sentence } from "../text.js";
import { timeline } from "../timeline.js";
import { toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, primary, range, row, select, toolbar } from "../widgets.js";
import { piecesIn, piecesOf, rowsOf, stillOf, trackBoard } from "./board.js";
import { BLANK, contents, currentGame, finderOf, games, progressOf, routeIn, startGame, withFacts, withHint } from "./game.js";
import { extended, laid, liftedBy, marked, stroked } from "./moves.js";

const call = caller("traintracks");
const NEXT_MARK = { undefined: "empty", empty: "track", track: undefined };

export function play(signal, about) {
  const game = currentGame(about);
  const { puzzle, states } = game;
  const status = message();
  const history = timeline(states, refresh, signal);
  const move = (next) => (next === states.now ? board.show({ pieces }) : history.change(next));
  const mark = ({ key }, value) => move(marked(puzzle, states.now, key, value));
  let pieces, route, stroke;

  const board = trackBoard(puzzle, {
    label: "Train Tracks grid",
    input: {
      tap: (cell) => mark(cell, NEXT_MARK[states.now.marks[cell.key]]),
      drag(from, to, isFirst) {
        stroke = extended(isFirst ? [from.key] : stroke, to.key);
        board.show({ pieces: contents(puzzle, laid(puzzle, states.now, stroke)), lifting: liftedBy(puzzle, states.now, stroke) });
      },
      drop: () => move(stroked(puzzle, states.now, stroke)),
      step: (from, to) => move(stroked(puzzle, states.now, [from.key, to.key])),
      key(cell, key) {
        const marks = { x: states.now.marks[cell.key] === "empty" ? undefined : "empty", "+": "track" };
        if (!(key in marks) && key !== "Delete" && key !== "Backspace") return false;
        mark(cell, marks[key]);
        return true;
      },
    },
  });

  function refresh() {
    games.keep(game);
    pieces = contents(puzzle, states.now);
    route = routeIn(puzzle, pieces);
    board.show({ pieces });
    status.clear();
    if (route) status.work("Checking…", judge);
    else status.say("info", "Drag to lay track. Tap a cell to mark it empty, and again for track.");
  }

  async function judge(question) {
    const { correct, message: reason } = await call("check", { puzzle, solution: rowsOf(puzzle, route) }, question);
    const strays = new Set([...pieces.keys()].filter((key) => !route.has(key) && pieces.get(key) !== "empty"));
    board.show({ pieces, wrong: strays });
    if (!correct) return status.say("bad", strays.size ? "The track joins A and B, but misses the cells marked with !" : reason);
    if (!strays.size) return status.say("good", "Solved! The track keeps every rule.");
    const tidy = () => history.change(withFacts({ ...states.now, ...BLANK }, route));
    status.say("good", "Solved! What is marked with ! is no part of the track.", button("Tidy up", tidy));
  }

  /** The hint for the grid as it stands, or nothing if the player has been shown a mistake. */
  async function adviceUnlessWrong(question, options = {}) {
    const progress = progressOf(puzzle, states.now);
    const advice = await call("hint", { puzzle, options: { progress, ...options } }, question);
    if (!advice.mistakes) return advice;
    const wrong = new Set(piecesOf(advice.mistakes).keys());
    board.show({ pieces, wrong });
    status.say("bad", wrong.size ? `Something is wrong: look at the ${plural(wrong.size, "cell")} marked with !` : advice.reason);
    return null;
  }

  const hint = (options) => status.work("Thinking…", async (question) => {
    const advice = await adviceUnlessWrong(question, options);
    if (!advice) return;
    const facts = piecesOf(advice.facts ?? []);
    board.show({ pieces, hinted: new Set(facts.keys()) });
    function apply() {
      history.change(withHint(states.now, facts));
      hintButton.focus();
    }
    status.say("doubt", advice.reason, facts.size > 0 && button("Apply", apply));
  });

  const check = () => status.work("Checking…", async (question) => {
    if (route) return judge(question);
    const advice = await adviceUnlessWrong(question);
    if (advice?.status === "unknown") status.say("doubt", advice.reason);
    else if (advice) status.say("good", "No mistakes so far.");
  });

  const reveal = () => status.work("Solving…", async (question) => {
    const { solution: rows, reason } = await call("solve", { puzzle }, question);
    if (rows) history.change(withFacts({ ...BLANK, isRevealed: true }, piecesIn(rows)));
    else status.say("bad", sentence(reason));
  });

  const own = () => route && { solution: rowsOf(puzzle, route), by: finderOf(puzzle, states.now, route) };
  const hintButton = primary("Hint", () => hint());
  refresh();
  return columns(
    card(null,
      board.element,
      toolbar(history.buttons, hintButton, button("Next piece", () => hint({ next_piece: true })),
        button("Check", check), button("Reveal", reveal), button("Clear", () => history.change(BLANK))),
      status.element),
    newPuzzleCard(about),
    recentCard("Earlier games", games, game, describe),
    toolsCard(about, () => ({ puzzle }), { own }).element,
    card("How to play",
      note("Lay one track from A to B. Each number counts the pieces in its row or column: it gets a ring when it is met, and a ! when it is exceeded."),
      note("To lift track, tap it, or drag along it and let go."),
      note("With a keyboard: arrows move, Shift with an arrow lays or lifts track, Space marks a cell, and Delete clears it.")),
  );
}

function describe({ puzzle, states }) {
  const [pieces, printed] = [contents(puzzle, states.now), contents(puzzle, BLANK)];
  const filled = [...pieces].filter(([key, content]) => printed.get(key) !== content).length;
  const progress = routeIn(puzzle, pieces) ? "a track from A to B" : `${plural(filled, "cell")} marked`;
  return { name: puzzle.id, progress, picture: stillOf(puzzle, pieces) };
}

function newPuzzleCard({ grades }) {
  const last = recall("traintracks/order") ?? { size: [8, 8], difficulty: "easy" };
  const [width, height] = last.size.map((side) => select(range(4, 20), side));
  const [grade, status] = [select(grades, last.difficulty), message("New puzzle")];
  const create = () => status.work("Making it…", async (signal) => {
    const order = { size: [Number(width.value), Number(height.value)], difficulty: grade.value };
    remember("traintracks/order", order);
    startGame(await call("generate", { ...order, time_limit: 60 }, signal));
    go();
  });
  return card("New puzzle",
    row(field("Width", width), field("Height", height), field("Grade", grade)),
    button("Make a puzzle", create),
    status.element);
}
