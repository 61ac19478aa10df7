// The game in progress. A position is the edges that track crosses, and the cells' marks.
import { inspect } from "../api.js";
import { keyOf, spotsOf } from "../board.js";
import { recall, remember } from "../storage.js";
import { startingAt } from "../timeline.js";
import { cluesOf } from "./board.js";
import { GLYPHS, OPPOSITE, STEP, isSides } from "./pieces.js";

const FIRST_PUZZLE = "54-14134544-54234341-48EW.53NE";

export const BLANK = { edges: [], marks: {} };

export const keepGame = (game) => remember("traintracks/game", game);

/** The same puzzle again keeps its progress. Any `marks` take its place, and Undo brings it back. */
export function startGame(puzzle, marks = new Map()) {
  const clues = (one) => JSON.stringify({ ...one, id: null });
  const old = recall("traintracks/game");
  const states = clues(old?.puzzle) === clues(puzzle) ? old.states : startingAt(BLANK);
  const marked = { ...startingAt(withFacts(BLANK, marks)), past: [...states.past, states.now] };
  keepGame({ puzzle, states: marks.size ? marked : states });
}

export async function currentGame() {
  if (!recall("traintracks/game")) startGame((await inspect("traintracks", FIRST_PUZZLE)).puzzle);
  return recall("traintracks/game");
}

export const cellOf = (key) => key.split(",").map(Number);

export function edgeAt(key, side) {
  const [row, col] = cellOf(key);
  const [down, right] = STEP[side];
  return down + right > 0 ? `${key},${side}` : `${keyOf(row + down, col + right)},${OPPOSITE[side]}`;
}

export const edgesOf = (pieces) =>
  [...pieces].flatMap(([key, piece]) => (isSides(piece) ? [...piece].map((side) => edgeAt(key, side)) : []));

/** The edges that the clues decide, and no move can change. */
export const fixedEdges = (puzzle) =>
  new Set([...edgesOf(cluesOf(puzzle)), ...puzzle.ends.map(([row, col, side]) => edgeAt(keyOf(row, col), side))]);

/** What each cell shows: the sides that track crosses, or else its mark. */
export function contents(puzzle, { edges, marks }) {
  const crossed = new Set([...fixedEdges(puzzle), ...edges]);
  const clues = cluesOf(puzzle);
  const entries = spotsOf(puzzle.width, puzzle.height).map(({ key }) => {
    const sides = [..."NSEW"].filter((side) => crossed.has(edgeAt(key, side))).join("");
    return [key, clues.get(key) in GLYPHS ? clues.get(key) : sides || clues.get(key) || marks[key]];
  });
  return new Map(entries.filter(([, content]) => content));
}

/** The position as a hint takes it: [row, column, mark] for each cell, as a line of JSON. */
export const progressOf = (puzzle, position) =>
  [JSON.stringify([...contents(puzzle, position)].map(([key, content]) => [...cellOf(key), content]))];

/** The position with a hint's facts in it. */
export function withFacts(position, facts) {
  const marks = [...facts].filter(([, fact]) => !isSides(fact));
  return {
    edges: [...new Set([...position.edges, ...edgesOf(facts)])],
    marks: { ...position.marks, ...Object.fromEntries(marks) },
  };
}
