// Playing Train Tracks.
import { caller, latestOnly } from "../api.js";
import { keyOf } from "../board.js";
import { attempt } from "../dom.js";
import { recall, remember } from "../storage.js";
import { plural, sentence } from "../text.js";
import { timeline } from "../timeline.js";
import { toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, primary, range, row, select, toolbar } from "../widgets.js";
import { cluesOf, piecesIn, piecesOf, trackBoard } from "./board.js";
import { BLANK, contents, currentGame, edgeAt, fixedEdges, keepGame, progressOf, startGame, withFacts } from "./game.js";
import { GLYPHS, STEP } from "./pieces.js";

const call = caller("traintracks");
const NEXT_MARK = { undefined: "empty", empty: "track", track: undefined };

export async function play(signal) {
  const game = await currentGame();
  const { puzzle, states } = game;
  const [clues, fixed] = [cluesOf(puzzle), fixedEdges(puzzle)];
  const status = message();
  const history = timeline(states, refresh, signal);
  const nextQuestion = latestOnly();
  let pieces, stroke;

  const board = trackBoard(puzzle, {
    label: "Train Tracks grid",
    input: {
      tap: (cell) => mark(cell, NEXT_MARK[states.now.marks[cell.key]]),
      drag: lay,
      step: (from, to) => lay(from, to, true),
      key(cell, key) {
        const marks = { x: states.now.marks[cell.key] === "empty" ? undefined : "empty", "+": "track" };
        if (!(key in marks) && key !== "Delete" && key !== "Backspace") return false;
        mark(cell, marks[key]);
        return true;
      },
    },
  });

  /** A stroke lays track or lifts it, according to the first edge that it crosses. */
  function lay(from, to, isFirst) {
    if (isFirst) stroke = { lifting: null, begun: false };
    const side = Object.keys(STEP).find((s) => keyOf(from.row + STEP[s][0], from.col + STEP[s][1]) === to.key);
    if (!side || fixed.has(edgeAt(from.key, side))) return;
    const [edge, { edges, marks }] = [edgeAt(from.key, side), states.now];
    stroke.lifting ??= edges.includes(edge);
    const isFull = ({ key }) => /^[NSEW]{2}/.test(pieces.get(key)) || clues.get(key) === "empty";
    if (stroke.lifting ? !edges.includes(edge) : edges.includes(edge) || isFull(from) || isFull(to)) return;
    history.change({
      edges: stroke.lifting ? edges.filter((other) => other !== edge) : [...edges, edge],
      marks: { ...marks, [from.key]: undefined, [to.key]: undefined },
    }, stroke.begun);
    stroke.begun = true;
  }

  /** On a cell with laid track, any mark lifts the track instead. */
  function mark({ key }, value) {
    const { edges, marks } = states.now;
    const around = Object.keys(STEP).map((side) => edgeAt(key, side));
    const kept = edges.filter((edge) => fixed.has(edge) || !around.includes(edge));
    if (kept.length < edges.length) history.change({ edges: kept, marks });
    else if (!clues.has(key) && !around.some((edge) => fixed.has(edge)) && marks[key] !== value) {
      history.change({ edges, marks: { ...marks, [key]: value } });
    }
  }

  function refresh() {
    keepGame(game);
    pieces = contents(puzzle, states.now);
    board.show({ pieces });
    const question = nextQuestion();
    status.say("info", "Drag to lay track. Tap a cell to mark it empty, and again for track.");
    if (isJoinedUp()) attempt(() => judge(question));
  }

  const isJoinedUp = () => [...pieces.values()].every((content) => content in GLYPHS || content === "empty");

  async function judge(question) {
    const solution = range(0, puzzle.height - 1).map((r) =>
      range(0, puzzle.width - 1).map((c) => GLYPHS[pieces.get(keyOf(r, c))] ?? ".").join(""));
    const { correct, message: reason } = await call("check", { puzzle, solution }, question);
    status.say(correct ? "good" : "bad", correct ? "Solved! The track keeps every rule." : reason);
  }

  /** The hint for the grid as it stands, or nothing if the player has been shown a mistake. */
  async function adviceUnlessWrong(options = {}) {
    const progress = progressOf(puzzle, states.now);
    const advice = await call("hint", { puzzle, options: { progress, ...options } }, nextQuestion());
    if (!advice.mistakes) return advice;
    const wrong = new Set(piecesOf(advice.mistakes).keys());
    board.show({ pieces, wrong });
    status.say("bad", wrong.size ? `Something is wrong: look at the ${plural(wrong.size, "cell")} marked with !` : advice.reason);
    return null;
  }

  async function hint(options) {
    const advice = await adviceUnlessWrong(options);
    if (!advice) return;
    const facts = piecesOf(advice.facts ?? []);
    board.show({ pieces, hinted: new Set(facts.keys()) });
    function apply() {
      history.change(withFacts(states.now, facts));
      hintButton.focus();
    }
    status.say("doubt", advice.reason, facts.size > 0 && button("Apply", apply));
  }

  async function check() {
    if (isJoinedUp()) return judge(nextQuestion());
    const advice = await adviceUnlessWrong();
    if (advice?.status === "unknown") status.say("doubt", advice.reason);
    else if (advice) status.say("good", "No mistakes so far.");
  }

  async function reveal() {
    const { solution: rows, reason } = await call("solve", { puzzle }, nextQuestion());
    if (rows) history.change(withFacts(BLANK, piecesIn(rows)));
    else status.say("bad", sentence(reason));
  }

  const hintButton = primary("Hint", () => hint());
  refresh();
  return columns(
    card(null,
      board.element,
      status.element,
      toolbar(history.buttons, hintButton, button("Next piece", () => hint({ next_piece: true })),
        button("Check", check), button("Reveal", reveal), button("Clear", () => history.change(BLANK)))),
    newPuzzleCard(),
    toolsCard("traintracks", () => ({ puzzle })),
    card("How to play",
      note("Lay one track from A to B. Each number counts the pieces in its row or column: it gets a ring when it is met, and a ! when it is exceeded."),
      note("With a keyboard: arrows move, Shift with an arrow lays or lifts track, Space marks a cell, and Delete clears it.")),
  );
}

function newPuzzleCard() {
  const last = recall("traintracks/order") ?? { size: [8, 8], difficulty: "easy" };
  const [width, height] = last.size.map((side) => select(range(4, 20), side));
  const grade = select(["easy", "medium", "hard"], last.difficulty);
  async function create() {
    const order = { size: [Number(width.value), Number(height.value)], difficulty: grade.value };
    remember("traintracks/order", order);
    startGame(await call("generate", { ...order, time_limit: 60 }));
    dispatchEvent(new Event("hashchange"));
  }
  return card("New puzzle",
    row(field("Width", width), field("Height", height), field("Grade", grade)),
    button("Make a puzzle", create));
}
