// The game in progress: a problem, the jumps that its board allows, and those made.
// A hole is [row, column], which as text is its key. A jump is [from, to].
import { inspect } from "../api.js";
import { keyOf } from "../board.js";
import { recall, remember } from "../storage.js";
import { startingAt } from "../timeline.js";
import { range } from "../widgets.js";

export const holeOf = (key) => key.split(",").map(Number);

export const columnName = (col) =>
  (col >= 26 ? columnName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));
export const holeName = ([row, col]) => `${columnName(col)}${row + 1}`;
export const jumpName = (jump) => jump.map(holeName).join("-");

/** From the JSON form to lists of keys. */
export function problemOf({ id, lattice, start, goal }) {
  const keys = (rows, symbols) =>
    rows.flatMap((line, row) => [...line].flatMap((symbol, col) => (symbols.includes(symbol) ? [keyOf(row, col)] : [])));
  return { id, lattice, holes: keys(start, "x."), start: keys(start, "x"), goal: goal && keys(goal, "x") };
}

export function sizeOf(holes) {
  const [rows, cols] = [0, 1].map((axis) => Math.max(0, ...holes.map((key) => holeOf(key)[axis])) + 1);
  return { rows, cols };
}

export function puzzleOf({ id, lattice, holes, start, goal }) {
  const { rows, cols } = sizeOf(holes);
  const drawn = (pegs) =>
    range(0, rows - 1).map((row) =>
      range(0, lattice === "triangle" ? row : cols - 1)
        .map((col) => (pegs.includes(keyOf(row, col)) ? "x" : holes.includes(keyOf(row, col)) ? "." : "#"))
        .join(""));
  return { id, lattice, start: drawn(start), goal: goal?.length ? drawn(goal) : null };
}

export const after = (start, jumps) =>
  jumps.reduce((pegs, [from, to]) => {
    const over = keyOf((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
    return [...pegs.filter((key) => key !== `${from}` && key !== over), `${to}`];
  }, start);

export const keepGame = (game) => remember("pegs/game", game);

/** The same problem again keeps its progress, unless it is `afresh`. */
export async function startGame(written, afresh = false) {
  const { puzzle, layout } = await inspect("pegs", written);
  const position = (one) => JSON.stringify({ ...one, id: null });
  if (!afresh && position(recall("pegs/game")?.puzzle) === position(puzzle)) return;
  keepGame({ puzzle, allowed: layout.jumps, states: startingAt([]) });
}

export async function currentGame() {
  if (!recall("pegs/game")) await startGame("english");
  return recall("pegs/game");
}
