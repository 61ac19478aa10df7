// What a stroke or a tap does to a position. Each gives the same position back if it changes nothing.
import { cluesOf } from "./board.js";
import { beyond, edgeAt, fixedEdges } from "./game.js";
import { STEP } from "./pieces.js";

const edgesAround = (key) => Object.keys(STEP).map((side) => edgeAt(key, side));

/** A stroke is the keys of its cells. Backing up shortens it. */
export const extended = (stroke, key) => (stroke.at(-2) === key ? stroke.slice(0, -1) : [...stroke, key]);

/** The edges of a stroke that are the player's to change, each with its two cells. */
function crossings(puzzle, stroke) {
  const fixed = fixedEdges(puzzle);
  return stroke.slice(1).flatMap((to, index) => {
    const from = stroke[index];
    const side = Object.keys(STEP).find((each) => beyond(from, each) === to);
    return side && !fixed.has(edgeAt(from, side)) ? [[edgeAt(from, side), from, to]] : [];
  });
}

/** A stroke lifts track only if it never leaves what is laid, so that tracing the track to extend it is safe. */
export function liftedBy(puzzle, position, stroke) {
  const edges = crossings(puzzle, stroke).map(([edge]) => edge);
  return edges.every((edge) => position.edges.includes(edge)) ? edges : [];
}

export function laid(puzzle, position, stroke) {
  const [clues, crossed] = [cluesOf(puzzle), new Set([...fixedEdges(puzzle), ...position.edges])];
  const hasRoom = (key) => clues.get(key) !== "empty" && edgesAround(key).filter((edge) => crossed.has(edge)).length < 2;
  let next = position;
  for (const [edge, from, to] of crossings(puzzle, stroke)) {
    if (crossed.has(edge) || !hasRoom(from) || !hasRoom(to)) continue;
    crossed.add(edge);
    next = { ...next, edges: [...next.edges, edge], marks: { ...next.marks, [from]: undefined, [to]: undefined } };
  }
  return next;
}

const without = (position, edges) => ({ ...position, edges: position.edges.filter((edge) => !edges.includes(edge)) });

export function stroked(puzzle, position, stroke) {
  const lifted = liftedBy(puzzle, position, stroke);
  return lifted.length ? without(position, lifted) : laid(puzzle, position, stroke);
}

/** On a cell with laid track, any mark lifts the track instead. */
export function marked(puzzle, position, key, mark) {
  const [fixed, around] = [fixedEdges(puzzle), edgesAround(key)];
  const own = around.filter((edge) => position.edges.includes(edge) && !fixed.has(edge));
  if (own.length) return without(position, own);
  const isDecided = cluesOf(puzzle).has(key) || around.some((edge) => fixed.has(edge));
  return isDecided || position.marks[key] === mark ? position : { ...position, marks: { ...position.marks, [key]: mark } };
}
