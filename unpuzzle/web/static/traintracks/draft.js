// Changes to a puzzle being built, in its JSON form. Each gives a new draft.
import { range } from "../widgets.js";
import { GLYPHS, OPPOSITE, STEP, beyond, cellOf, cluesOf } from "./pieces.js";

export const OWN_NAME = "My puzzle";

export const blankDraft = (width, height) =>
  resized({ id: OWN_NAME, cols: [], rows: [], given: [], ends: [] }, width, height);

const keyOf = (row, col) => `${row},${col}`;
const isSame = (a, b) => `${a}` === `${b}`;
const reaches = (piece, side) => piece in GLYPHS && piece.includes(side);

function leadsOff({ width, height }, [row, col, side]) {
  const [r, c] = [row + STEP[side][0], col + STEP[side][1]];
  return row < height && col < width && (r < 0 || c < 0 || r >= height || c >= width);
}

/** The ends follow the pieces: one that points off the grid makes an end, and one that turns away takes its end along. */
function withClues(draft, clues) {
  const entries = [...clues].map(([key, value]) => [...cellOf(key), value]);
  const marked = (mark) => entries.filter((entry) => entry[2] === mark).map((entry) => entry.slice(0, 2));
  const given = entries.filter((entry) => entry[2] in GLYPHS);
  const fresh = given
    .flatMap(([row, col, piece]) => [...piece].map((side) => [row, col, side]))
    .filter((exit) => leadsOff(draft, exit) && !draft.ends.some((end) => isSame(end, exit)));
  const holds = (end, piece = clues.get(keyOf(...end))) => leadsOff(draft, end) && (!(piece in GLYPHS) || piece.includes(end[2]));
  const ends = [...draft.ends.map((end) => (holds(end) ? end : fresh.shift())), ...fresh].filter(Boolean);
  return { ...draft, ends, given, track: marked("track"), empty: marked("empty") };
}

export function resized(draft, width, height) {
  const fits = ([row, col]) => row < height && col < width;
  const counts = (old, length) => range(0, length - 1).map((index) => old[index] ?? null);
  const sized = { ...draft, width, height, cols: counts(draft.cols, width), rows: counts(draft.rows, height) };
  return withClues(sized, new Map([...cluesOf(draft)].filter(([key]) => fits(cellOf(key)))));
}

/** Pieces along a stroke, which is the keys of its cells. Where it starts or stops, it joins what is there or runs straight on. */
export function withTrack(draft, stroke) {
  const clues = cluesOf(draft);
  const isCell = (key) => cellOf(key).every((at, axis) => at >= 0 && at < [draft.height, draft.width][axis]);
  const joined = (key, others) =>
    others.find((side) => reaches(clues.get(beyond(key, side)), OPPOSITE[side])) ??
    others.find((side) => !isCell(beyond(key, side)) && reaches(clues.get(key), side));
  stroke.forEach((key, index) => {
    const sides = [..."NSEW"].filter((side) => [stroke[index - 1], stroke[index + 1]].includes(beyond(key, side)));
    if (sides.length === 1) sides.push(joined(key, [..."NSEW".replace(sides[0], "")]) ?? OPPOSITE[sides[0]]);
    if (isCell(key) && sides.length) clues.set(key, [..."NSEW"].filter((side) => sides.includes(side)).join(""));
  });
  return withClues(draft, clues);
}

/** Of two ends, the one that a tap at a third place means to move: on that side, else off the usual sides, else B. */
function misplaced(ends, [row, col, side]) {
  const unlikeliness = ([r, c, s]) => (s === side ? Math.abs(r - row) + Math.abs(c - col) : "WS".includes(s) ? 2000 : 1000);
  return ends.reduce((best, end) => (unlikeliness(end) <= unlikeliness(best) ? end : best));
}

/** An end goes with the piece that leads to it, and takes the place of one that turns away. */
function withEnd(draft, end) {
  const clues = cluesOf(draft);
  const there = draft.ends.find((other) => isSame(other, end));
  const leaving = there ?? (draft.ends.length > 1 ? misplaced(draft.ends, end) : null);
  if (leaving && reaches(clues.get(keyOf(...leaving)), leaving[2])) clues.delete(keyOf(...leaving));
  if (there) return withClues({ ...draft, ends: draft.ends.filter((other) => other !== there) }, clues);
  if (!reaches(clues.get(keyOf(...end)), end[2])) clues.delete(keyOf(...end));
  const ends = leaving ? draft.ends.map((other) => (other === leaving ? end : other)) : [...draft.ends, end];
  return withClues({ ...draft, ends }, clues);
}

const spotIn = (key) => `${cellOf(key).map((at) => 2 * at + 1)}`;
const cellAt = (spot) => cellOf(spot).map((at) => (at - 1) / 2);
const countSpots = ({ width, height }) =>
  [range(0, width - 1).map((col) => spotIn(keyOf(-1, col))), range(0, height - 1).map((row) => spotIn(keyOf(row, width)))];

/** As the player's Build edits it: a token for each spot of each layer. */
export function tokensOf(draft) {
  const counts = [...draft.cols, ...draft.rows];
  const outside = countSpots(draft).flat().flatMap((spot, index) => (counts[index] == null ? [] : [[spot, `${counts[index]}`]]));
  const marks = [...cluesOf(draft)].map(([key, mark]) => [spotIn(key), mark]);
  const ends = draft.ends.map((end, index) => [spotIn(beyond(keyOf(...end), end[2])), "AB"[index] ?? "C"]);
  const [width, height] = [draft.cols.length, draft.rows.length];
  return { width, height, clues: { outside: Object.fromEntries(outside), marks: Object.fromEntries(marks), ends: Object.fromEntries(ends) } };
}

/** The reverse. If just one end differs from `before`, and nothing else, the margin was tapped there. */
export function fromTokens({ width, height, clues: { outside, marks, ends } }, before) {
  function endAt(spot) {
    const [row, col] = cellAt(spot);
    const side = row < 0 ? "N" : row === height ? "S" : col < 0 ? "W" : "E";
    return [row - STEP[side][0], col - STEP[side][1], side];
  }
  const [cols, rows] = countSpots({ width, height }).map((spots) => spots.map((spot) => (/^\d+$/.test(outside[spot]) ? Number(outside[spot]) : null)));
  const old = before?.width === width && before.height === height && tokensOf(before).clues;
  const tapped = old ? Object.keys({ ...old.ends, ...ends }).filter((spot) => old.ends[spot] !== ends[spot]) : [];
  if (tapped.length === 1 && isSame(Object.entries(old.marks).sort(), Object.entries(marks).sort())) return withEnd({ ...before, cols, rows }, endAt(tapped[0]));
  const inOrder = Object.keys(ends).sort((a, b) => ends[a].localeCompare(ends[b])).map(endAt);
  return withClues({ width, height, cols, rows, ends: inOrder }, new Map(Object.entries(marks).map(([spot, mark]) => [`${cellAt(spot)}`, mark])));
}
