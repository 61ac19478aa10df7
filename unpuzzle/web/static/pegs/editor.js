// Drawing a board, a start and a goal.
import { caller, inspect } from "../api.js";
import { keyOf } from "../board.js";
import { fill, go } from "../dom.js";
import { recentCard } from "../recent.js";
import { createShelf } from "../shelf.js";
import { plural, sentence } from "../text.js";
import { startingAt, timeline } from "../timeline.js";
import { pasteCard, toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, palette, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { BadInput, pause } from "../work.js";
import { pegBoard, stillOf } from "./board.js";
import { currentGame, problemOf, puzzleOf, sizeOf, startGame } from "./game.js";

const call = caller("pegs");
const PAUSE = 300;
const LATTICES = ["square", ["diagonals", "square with diagonals"], "triangle", "hexagonal"];
const NOTHING_TO_PLAY = "There is nothing to play: the pegs are already at the goal.";

const drafts = createShelf("pegs/draft");
const addDraft = (problem) => drafts.add({ states: startingAt(draftOf(problem)) });

function draftOf(problem) {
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

function reshaped(draft, size, choice) {
  const [lattice, diagonals] = choice === "diagonals" ? ["square", true] : [choice];
  const places = fieldOf({ size, lattice });
  const kept = (keys) => keys.filter((key) => places.includes(key));
  return { ...draft, size, lattice, diagonals, holes: kept(draft.holes), start: kept(draft.start), goal: kept(draft.goal) };
}

const isAtGoal = ({ start, goal }) => (goal.length ? `${[...start].sort()}` === `${[...goal].sort()}` : start.length === 1);

export async function editor(signal, about) {
  const { problem: playing } = await currentGame(about, signal);
  const entry = drafts.current() ?? addDraft(playing);
  const { states } = entry;
  const history = timeline(states, refresh, signal);
  const brushes = palette("What to draw", { peg: ["Peg"], hole: ["Empty hole"], none: ["No hole"], goal: ["Goal"] });
  const [holder, verdict, tools] = [stack(), message("Verdict"), toolsCard(about, () => ({ puzzle: puzzleOf(states.now) }))];
  const reshape = () => history.change(reshaped(states.now, Number(size.value), lattice.value));
  const [size, lattice] = [select(range(1, 20), 0, reshape), select(LATTICES, "", reshape)];
  const paint = ({ key }, amend) => history.change(painted(states.now, key, brushes.tool()), amend);
  const input = {
    tap: (spot) => paint(spot, false),
    step: (_, to) => paint(to, false),
    drag(from, to, isFirst) {
      if (isFirst) paint(from, false);
      paint(to, true);
    },
  };
  let board, shape;

  function refresh() {
    const draft = states.now;
    drafts.keep(entry);
    [size.value, lattice.value] = [draft.size, draft.diagonals ? "diagonals" : draft.lattice];
    if (shape !== (shape = `${draft.lattice} ${draft.size}`)) {
      board = pegBoard(draft, { label: "Board editor", input, field: fieldOf(draft) });
      fill(holder, board.element);
    }
    board.show({ problem: draft, pegs: draft.start });
    tools.reset();
    verdict.work("Looking…", examine);
  }

  async function examine(question) {
    if (!states.now.start.length) return verdict.say("info", "Draw some pegs, and at least one empty hole.");
    if (isAtGoal(states.now)) return verdict.say("info", NOTHING_TO_PLAY);
    await pause(PAUSE, question);
    const puzzle = puzzleOf(states.now);
    const inspection = await call("inspect", { puzzle }, question);
    if (!inspection.valid) return verdict.say("doubt", sentence(inspection.reason));
    const { status, reason } = await call("solve", { puzzle }, question);
    if (status === "solved") verdict.say("good", "It can be won.");
    else if (status === "unsolvable") verdict.say("bad", "It cannot be won. Play it to see why.");
    else verdict.say("doubt", sentence(`unknown: ${reason}`));
  }

  async function playIt() {
    if (isAtGoal(states.now)) throw new BadInput(NOTHING_TO_PLAY);
    await startGame(puzzleOf(states.now), true);
    go("pegs/play");
  }

  refresh();
  const clear = () => history.change({ ...states.now, holes: [], start: [], goal: [] });
  const edit = (problem) => (addDraft(problem), go());
  return columns(
    card(null, holder, brushes.element,
      toolbar(history.buttons, button("Clear", clear), primary("Play this board", playIt)),
      verdict.element),
    card("Board",
      row(field("Size", size), field("Lattice", lattice)),
      button("Copy the board in play", () => edit(playing)),
      note("Tap or drag to draw. With no goal ringed, the goal is one peg anywhere.")),
    pasteCard("Paste a drawing, a board's name, an ID or JSON", "french", async (text, job) => edit(problemOf(await inspect("pegs", text, { signal: job }))),
      note("In a drawing, x is a peg, a dot is an empty hole, and # is no hole.")),
    tools.element,
    recentCard("Other drafts", drafts, entry, describe),
  );
}

const describe = ({ states: { now } }) =>
  ({ name: now.id, progress: `${plural(now.start.length, "peg")} in ${plural(now.holes.length, "hole")}`, picture: stillOf(now, now.start) });
