// Drawing a board, a start and a goal.
import { caller, inspect, latestOnly } from "../api.js";
import { keyOf } from "../board.js";
import { attempt, fill } from "../dom.js";
import { recall, remember } from "../storage.js";
import { sentence } from "../text.js";
import { startingAt, timeline } from "../timeline.js";
import { pasteCard } from "../tools.js";
import { button, card, columns, field, message, note, palette, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { pegBoard } from "./board.js";
import { currentGame, problemOf, puzzleOf, sizeOf, startGame } from "./game.js";

const call = caller("pegs");
const PAUSE = 300;

function draftOf(puzzle) {
  const problem = problemOf(puzzle);
  return { ...problem, id: "My board", goal: problem.goal ?? [], size: Math.max(...Object.values(sizeOf(problem.holes))) };
}

const fieldOf = ({ size, lattice }) =>
  range(0, size - 1).flatMap((r) => range(0, lattice === "triangle" ? r : size - 1).map((c) => keyOf(r, c)));

function painted(draft, key, tool) {
  const set = (keys, present) => [...keys.filter((other) => other !== key), ...(present ? [key] : [])];
  return {
    ...draft,
    holes: set(draft.holes, tool !== "none"),
    start: tool === "goal" ? draft.start : set(draft.start, tool === "peg"),
    goal: tool === "goal" || tool === "none" ? set(draft.goal, tool === "goal" && !draft.goal.includes(key)) : draft.goal,
  };
}

function reshaped(draft, size, lattice) {
  const places = fieldOf({ size, lattice });
  const kept = (keys) => keys.filter((key) => places.includes(key));
  return { ...draft, size, lattice, holes: kept(draft.holes), start: kept(draft.start), goal: kept(draft.goal) };
}

export async function editor(signal) {
  const { puzzle: playing } = await currentGame();
  const states = recall("pegs/draft") ?? startingAt(draftOf(playing));
  const history = timeline(states, refresh, signal);
  const tools = palette("What to draw", { peg: ["Peg"], hole: ["Empty hole"], none: ["No hole"], goal: ["Goal"] });
  const [holder, verdict, nextQuestion] = [stack(), message("Verdict"), latestOnly()];
  const reshape = () => history.change(reshaped(states.now, Number(size.value), lattice.value));
  const [size, lattice] = [select(range(1, 20), 0, reshape), select(["square", "triangle"], "", reshape)];
  const paint = ({ key }, amend) => history.change(painted(states.now, key, tools.tool()), amend);
  const input = {
    tap: (spot) => paint(spot, false),
    step: (_, to) => paint(to, false),
    drag(from, to, isFirst) {
      if (isFirst) paint(from, false);
      paint(to, true);
    },
  };
  let board, shape, timer;

  function refresh() {
    const draft = states.now;
    remember("pegs/draft", states);
    [size.value, lattice.value] = [draft.size, draft.lattice];
    if (shape !== (shape = `${draft.lattice} ${draft.size}`)) {
      board = pegBoard(draft, { label: "Board editor", input, field: fieldOf(draft) });
      fill(holder, board.element);
    }
    board.show({ problem: draft, pegs: draft.start });
    verdict.say("busy", "Looking…");
    const question = AbortSignal.any([nextQuestion(), signal]);
    clearTimeout(timer);
    timer = setTimeout(() => attempt(() => examine(draft, question), (reason) => verdict.say("doubt", reason)), PAUSE);
  }

  async function examine(draft, question) {
    if (!draft.start.length) return verdict.say("info", "Draw some pegs, and at least one empty hole.");
    const puzzle = puzzleOf(draft);
    const inspection = await call("inspect", { puzzle }, question);
    if (!inspection.valid) return verdict.say("doubt", sentence(inspection.reason));
    const { status, reason } = await call("solve", { puzzle }, question);
    if (status === "solved") verdict.say("good", "It can be won.");
    else if (status === "unsolvable") verdict.say("bad", `It cannot be won: ${reason}.`);
    else verdict.say("doubt", `Unknown: ${reason}.`);
  }

  async function playIt() {
    await startGame(puzzleOf(states.now));
    location.hash = "pegs/play";
  }

  refresh();
  const clear = () => history.change({ ...states.now, holes: [], start: [], goal: [] });
  return columns(
    card(null, holder, tools.element, verdict.element,
      toolbar(history.buttons, button("Clear", clear), primary("Play this board", playIt))),
    card("Board",
      row(field("Size", size), field("Lattice", lattice)),
      button("Copy the board in play", () => history.change(draftOf(playing))),
      note("Tap or drag to draw. With no goal ringed, the goal is one peg anywhere.")),
    pasteCard("Paste a drawing, a board's name, an ID or JSON", "french", async (text) =>
      history.change(draftOf((await inspect("pegs", text)).puzzle))),
  );
}
