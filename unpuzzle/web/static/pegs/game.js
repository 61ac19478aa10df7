// The games on the shelf: a puzzle, its `problem`, the jumps that its board allows, and those made.
// A hole is [row, column], which as text is its key. A jump is [from, to], and SOLVERS if it was not the player's.
import { caller, inspect } from "../api.js";
import { keyOf } from "../board.js";
import { createShelf, hasWork } from "../shelf.js";
import { recall, remember } from "../storage.js";
import { startingAt } from "../timeline.js";
import { range } from "../widgets.js";

export const SOLVERS = "solver";

export const holeOf = (key) => key.split(",").map(Number);

export const columnName = (col) =>
  (col >= 26 ? columnName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));
export const holeName = ([row, col]) => `${columnName(col)}${row + 1}`;
export const jumpName = (jump) => jump.slice(0, 2).map(holeName).join("-");

/** A puzzle that the solver has laid out, as lists of keys. */
export function problemOf({ puzzle: { id, lattice, diagonals }, layout: { holes, start, goal } }) {
  return { id, lattice, diagonals, holes: holes.map(String), start: start.map(String), goal: goal && goal.map(String) };
}

export function sizeOf(holes) {
  const [rows, cols] = [0, 1].map((axis) => Math.max(0, ...holes.map((key) => holeOf(key)[axis])) + 1);
  return { rows, cols };
}

export function puzzleOf({ id, lattice, diagonals, holes, start, goal }) {
  const { rows, cols } = sizeOf(holes);
  const line = (row, symbols) => (lattice === "hexagonal" ? " ".repeat(rows - 1 - row) + symbols.join(" ") : symbols.join(""));
  const drawn = (pegs) =>
    range(0, rows - 1).map((row) =>
      line(row, range(0, lattice === "triangle" ? row : cols - 1)
        .map((col) => (pegs.includes(keyOf(row, col)) ? "x" : holes.includes(keyOf(row, col)) ? "." : "#"))));
  return { id, lattice, diagonals, start: drawn(start), goal: goal?.length ? drawn(goal) : null };
}

export const after = (start, jumps) =>
  jumps.reduce((pegs, [from, to]) => {
    const over = keyOf((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
    return [...pegs.filter((key) => key !== `${from}` && key !== over), `${to}`];
  }, start);

export const games = createShelf("pegs/game");

/** The same problem again keeps its progress. `afresh` leaves that on the shelf. */
function begin({ puzzle, layout }, afresh) {
  const gist = ({ lattice, diagonals, start, goal }) => JSON.stringify([lattice, diagonals, start, goal]);
  const isSame = (old) => gist(old.puzzle) === gist(puzzle) && !(afresh && hasWork(old));
  return games.resumeOrAdd(isSame, { puzzle, problem: problemOf({ puzzle, layout }), allowed: layout.jumps, states: startingAt([]) });
}

export const startGame = async (written, afresh, options) => begin(await inspect("pegs", written, { options }), afresh);

/** A game that was stored without its `problem` gains one. */
export async function currentGame({ opening }, signal) {
  for (const { key, puzzle } of games.entries().filter(({ problem }) => !problem)) {
    const problem = problemOf(await caller("pegs")("inspect", { puzzle }, signal));
    if (recall(key)) remember(key, { ...recall(key), problem });
  }
  return games.current() ?? begin(opening);
}
