// Changes to a puzzle being built, in its JSON form. Each gives a new draft.
import { keyOf } from "../board.js";
import { range } from "../widgets.js";
import { cluesOf } from "./board.js";
import { cellOf } from "./game.js";
import { GLYPHS, STEP } from "./pieces.js";

export const blankDraft = (width, height) =>
  resized({ id: "My puzzle", cols: [], rows: [], given: [], ends: [] }, width, height);

const leadsOff = ({ width, height }, [row, col, side]) => {
  const [r, c] = [row + STEP[side][0], col + STEP[side][1]];
  return r < 0 || c < 0 || r >= height || c >= width;
};

function withClues(draft, clues) {
  const entries = [...clues].map(([key, value]) => [...cellOf(key), value]);
  const marked = (mark) => entries.filter((entry) => entry[2] === mark).map((entry) => entry.slice(0, 2));
  return { ...draft, given: entries.filter((entry) => entry[2] in GLYPHS), track: marked("track"), empty: marked("empty") };
}

export function resized(draft, width, height) {
  const fits = ([row, col]) => row < height && col < width;
  const counts = (old, length) => range(0, length - 1).map((index) => old[index] ?? null);
  const ends = draft.ends.filter((end) => fits(end) && leadsOff({ width, height }, end));
  const sized = { ...draft, width, height, cols: counts(draft.cols, width), rows: counts(draft.rows, height), ends };
  return withClues(sized, [...cluesOf(draft)].filter(([key]) => fits(cellOf(key))));
}

export function withCount(draft, what, index, count) {
  const key = what === "row" ? "rows" : "cols";
  return { ...draft, [key]: draft[key].with(index, count) };
}

/** The same clue again takes it away. A piece that points off the grid makes an end. */
export function withClue(draft, { row, col, key }, value) {
  const clues = cluesOf(draft);
  if (!value || clues.get(key) === value) clues.delete(key);
  else clues.set(key, value);
  const sides = clues.get(key) in GLYPHS ? [...clues.get(key)] : [];
  const exits = sides.map((side) => [row, col, side]).filter((end) => leadsOff(draft, end));
  const isNew = (end) => !draft.ends.some((other) => `${other}` === `${end}`);
  const ends = draft.ends.length < 2 ? [...draft.ends, ...exits.filter(isNew)].slice(0, 2) : draft.ends;
  return withClues({ ...draft, ends }, clues);
}

/** An end comes with a straight, as in a newspaper. A third end takes the place of the first. */
export function withEnd(draft, end) {
  const clues = cluesOf(draft);
  const isThere = draft.ends.some((other) => `${other}` === `${end}`);
  const leaving = isThere ? end : draft.ends.length > 1 ? draft.ends[0] : null;
  const ends = draft.ends.filter((other) => `${other}` !== `${leaving}`);
  if (leaving) clues.delete(keyOf(...leaving));
  if (!isThere) {
    ends.push(end);
    if (!clues.get(keyOf(...end))?.includes(end[2])) clues.set(keyOf(...end), "NS".includes(end[2]) ? "NS" : "EW");
  }
  return withClues({ ...draft, ends }, clues);
}
