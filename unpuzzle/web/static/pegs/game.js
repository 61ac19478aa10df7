// The games on the shelf: a problem, the jumps that its board allows, and those made.
// A hole is [row, column], which as text is its key. A jump is [from, to], and SOLVERS if it was not the player's.
import { inspect } from "../api.js";
import { keyOf } from "../board.js";
import { createShelf, hasWork } from "../shelf.js";
import { startingAt } from "../timeline.js";
import { range } from "../widgets.js";

export const SOLVERS = "solver";

export const holeOf = (key) => key.split(",").map(Number);

export const columnName = (col) =>
  (col >= 26 ? columnName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));
export const holeName = ([row, col]) => `${columnName(col)}${row + 1}`;
export const jumpName = (jump) => jump.slice(0, 2).map(holeName).join("-");

/** From the JSON form to lists of keys. Hexagonal rows are written with a space between the holes, each shifted by one. */
export function problemOf({ id, lattice, diagonals, start, goal }) {
  const first = Math.min(...start.map((line, row) => row + line.search(/\S/)));
  const column = (row, at) => (lattice === "hexagonal" ? (row + at - first) / 2 : at);
  const keys = (rows, symbols) =>
    rows.flatMap((line, row) => [...line].flatMap((symbol, at) => (symbols.includes(symbol) ? [keyOf(row, column(row, at))] : [])));
  return { id, lattice, diagonals, holes: keys(start, "x."), start: keys(start, "x"), goal: goal && keys(goal, "x") };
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
  return games.resumeOrAdd(isSame, { puzzle, allowed: layout.jumps, states: startingAt([]) });
}

export const startGame = async (written, afresh, options) => begin(await inspect("pegs", written, { options }), afresh);

export const currentGame = ({ opening }) => games.current() ?? begin(opening);
