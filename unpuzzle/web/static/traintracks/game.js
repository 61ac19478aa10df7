// The games on the shelf. A position is the edges that track crosses, and the cells' marks.
import { keyOf, spotsOf } from "../board.js";
import { createShelf } from "../shelf.js";
import { advance, startingAt } from "../timeline.js";
import { cluesOf } from "./board.js";
import { GLYPHS, OPPOSITE, STEP, isSides } from "./pieces.js";

export const BLANK = { edges: [], marks: {} };

export const games = createShelf("traintracks/game");

/** Neither the name counts, nor which end is A. */
export const gistOf = (puzzle) =>
  JSON.stringify([puzzle.cols, puzzle.rows, [...cluesOf(puzzle)].sort(), [...puzzle.ends].sort()]);

/** The same puzzle again keeps its progress. Any `marks` take its place, and Undo brings it back. */
export function startGame(puzzle, marks = new Map()) {
  const game = games.resumeOrAdd((old) => gistOf(old.puzzle) === gistOf(puzzle), { puzzle, states: startingAt(BLANK) });
  if (marks.size) advance(game.states, withFacts(BLANK, marks));
  games.keep(game);
  return game;
}

export const currentGame = ({ opening }) => games.current() ?? startGame(opening.puzzle);

export const cellOf = (key) => key.split(",").map(Number);

export function beyond(key, side) {
  const [row, col] = cellOf(key);
  return keyOf(row + STEP[side][0], col + STEP[side][1]);
}

export const edgeAt = (key, side) =>
  ("SE".includes(side) ? `${key},${side}` : `${beyond(key, side)},${OPPOSITE[side]}`);

const edgesOf = (pieces) =>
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

/** The pieces that a train passes from A, if it gets to B. Whether that keeps the rules is the checker's to say. */
export function routeIn({ ends: [a, b] }, pieces) {
  const route = new Map();
  for (let [key, entry] = [keyOf(...a), a[2]]; pieces.get(key) in GLYPHS && pieces.get(key).includes(entry); ) {
    route.set(key, pieces.get(key));
    const exit = pieces.get(key).replace(entry, "");
    if (key === keyOf(...b) && exit === b[2]) return route;
    [key, entry] = [beyond(key, exit), OPPOSITE[exit]];
  }
  return null;
}

/** The position as a hint takes it: [row, column, mark] for each cell, as a line of JSON. */
export const progressOf = (puzzle, position) =>
  [JSON.stringify([...contents(puzzle, position)].map(([key, content]) => [...cellOf(key), content]))];

/** The position with a hint's facts in it, and in `hinted` the edges that hints laid. */
export function withHint(position, facts) {
  const next = withFacts(position, facts);
  return { ...next, hinted: [...(position.hinted ?? []), ...next.edges.filter((edge) => !position.edges.includes(edge))] };
}

/** Who found a route. A hint that only marked a cell was help too. */
export function finderOf(puzzle, { hinted, isRevealed }, route) {
  if (isRevealed) return "solver";
  if (!hinted) return "player";
  const notOwn = new Set([...fixedEdges(puzzle), ...hinted]);
  return edgesOf(route).every((edge) => notOwn.has(edge)) ? "solver" : "player and solver";
}

export function withFacts(position, facts) {
  const marks = [...facts].filter(([, fact]) => !isSides(fact));
  return {
    ...position,
    edges: [...new Set([...position.edges, ...edgesOf(facts)])],
    marks: { ...position.marks, ...Object.fromEntries(marks) },
  };
}
