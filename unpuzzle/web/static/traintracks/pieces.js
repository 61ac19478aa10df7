// Pieces as SVG. A piece is the sides that it joins, and half of one has a single side.
import { path } from "../board.js";

export const STEP = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1] };
export const OPPOSITE = { N: "S", S: "N", E: "W", W: "E" };
export const SIDE_NAMES = { N: "top", S: "bottom", E: "right", W: "left" };
export const GLYPHS = { EW: "━", NS: "┃", SE: "┏", SW: "┓", NE: "┗", NW: "┛" };

export const isSides = (content) => /^[NSEW]+$/.test(content);

export const nameOf = (piece) => [...piece].map((side) => SIDE_NAMES[side]).join(" to ");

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

export const rails = (placed) =>
  Object.entries(railPaths(placed)).map(([name, paths]) => path(paths.map(line).join(""), name));

export const cross = ({ x, y }, className = "cross") => path(`M${x - 12} ${y - 12}l24 24m0 -24l-24 24`, className);
