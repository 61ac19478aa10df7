// Pieces, by the key of their cell. A piece is the sides that it joins, and half of one has a single side.
import { STROKES, spotOf } from "../player/art.js";
import { range } from "../widgets.js";

export const STEP = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1] };
export const OPPOSITE = { N: "S", S: "N", E: "W", W: "E" };
const SIDE_NAMES = { N: "top", S: "bottom", E: "right", W: "left" };
export const GLYPHS = { EW: "━", NS: "┃", SE: "┏", SW: "┓", NE: "┗", NW: "┛" };

export const isSides = (content) => /^[NSEW]+$/.test(content);

export const nameOf = (piece) => [...piece].map((side) => SIDE_NAMES[side]).join(" to ");

export const cellOf = spotOf;
export const beyond = (key, side) => `${cellOf(key).map((at, axis) => at + STEP[side][axis])}`;

/** From [[row, column, value], ...], and from a solution's rows. */
export const piecesOf = (entries) => new Map(entries.map(([row, col, piece]) => [`${row},${col}`, piece]));
export const piecesIn = (rows) =>
  piecesOf(rows.flatMap((line, row) =>
    [...line].flatMap((glyph, col) =>
      Object.keys(GLYPHS).filter((piece) => GLYPHS[piece] === glyph).map((piece) => [row, col, piece]))));

export const rowsOf = ({ width, height }, pieces) =>
  range(0, height - 1).map((row) => range(0, width - 1).map((col) => GLYPHS[pieces.get(`${row},${col}`)] ?? ".").join(""));

/** Every cell's clue: a piece, "track" or "empty". */
export const cluesOf = (puzzle) =>
  piecesOf([
    ...["track", "empty"].flatMap((mark) => (puzzle[mark] ?? []).map((cell) => [...cell, mark])),
    ...puzzle.given,
  ]);

/** A point `along` a piece from 0 to 1, and `across` from its middle line. */
function point({ x, y }, piece, along, across) {
  const [down, right] = STEP[piece[0]];
  if (piece.length === 1 || piece[1] === OPPOSITE[piece[0]]) {
    const out = 50 - along * 50 * piece.length;
    return [x + right * out + down * across, y + down * out + right * across];
  }
  const [radius, angle] = [50 + across, (along * Math.PI) / 2];
  return [x + STEP[piece[1]][1] * (50 - radius * Math.cos(angle)), y + down * (50 - radius * Math.sin(angle))];
}

const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
const STOPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((eighths) => eighths / 8);

/** Lists of points. `placed` is a list of [spot, piece]. */
export const railPaths = (placed) => ({
  sleepers: placed.flatMap(([spot, piece]) =>
    (piece.length === 1 ? [1 / 3, 1] : [1 / 6, 1 / 2, 5 / 6]).map((along) =>
      [-23, 23].map((across) => point(spot, piece, along, across)))),
  rails: placed.flatMap(([spot, piece]) =>
    [-14, 14].map((across) => STOPS.map((along) => point(spot, piece, along, across)))),
});

/** The shapes of a piece or a mark, round the origin. Any other token has none. */
export function lookOf(mark) {
  const drawn = (d, stroke, width) => [STROKES, "path", { d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round" }];
  if (mark === "empty") return [drawn("M-12 -12l24 24m0 -24l-24 24", "#5f6672", 5)];
  if (mark === "track") return [drawn("M0 0h0", "#b98a58", 26)];
  if (!isSides(mark)) return null;
  const { sleepers, rails } = railPaths([[{ x: 0, y: 0 }, mark]]);
  return [drawn(sleepers.map(line).join(""), "#b98a58", 8.5), drawn(rails.map(line).join(""), "#27303b", 5)];
}
