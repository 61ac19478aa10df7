// Shapes as Python sends them: [depth, tag, attributes, text], with 100 units to a cell.
// A spot is [row, column] on a lattice twice as fine as the cells: corners are even, and middles odd.
import { svg } from "../dom.js";

export const [FILLS, RULING, WALLS, STROKES, MARKS, TEXT] = [0, 1, 2, 3, 4, 5];

export const spotOf = (key) => key.split(",").map(Number);
export const shift = ([row, col]) => `translate(${col * 50} ${row * 50})`;
export const drawn = ([, tag, attributes, text], more) => svg(tag, { ...attributes, ...more }, text);

/** A picture that takes no input. `items` are as a surface shows them. */
export function still({ box, shapes }, items = [], label = null) {
  const placed = [
    ...shapes.map((shape) => [shape]),
    ...items.flatMap(({ look, spot }) => look.map((shape) => [shape, { transform: shift(spot) }])),
  ];
  return svg("svg", { class: "art", viewBox: box.join(" "), ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }) },
    placed.sort(([a], [b]) => a[0] - b[0]).map((each) => drawn(...each)));
}

/** Where a spot is, as people count. */
export function placeOf([row, col], { width, height }) {
  const [r, c] = [[row, height], [col, width]].map(([at, side]) => Math.max(0, Math.min(at >> 1, side - 1)));
  const where = [["top", "", "bottom"][Math.sign(row - 2 * r - 1) + 1], ["left", "", "right"][Math.sign(col - 2 * c - 1) + 1]];
  return `${where.join(" ").trim()} of row ${r + 1}, column ${c + 1}`.replace(/^ of /, "");
}
