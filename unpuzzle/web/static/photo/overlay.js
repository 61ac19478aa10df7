// Draws a track onto a picture of its puzzle.
import { cellOf } from "../traintracks/game.js";
import { railPaths } from "../traintracks/pieces.js";

/** From the board's units to the picture, between the four crossings around the point. */
function locate(crossings, [x, y]) {
  const [col, row] = [[x, crossings[0]], [y, crossings]].map(([at, line]) =>
    Math.max(0, Math.min(line.length - 2, Math.floor(at / 100))));
  const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
  const along = (line) => mix(line[col], line[col + 1], x / 100 - col);
  return mix(along(crossings[row]), along(crossings[row + 1]), y / 100 - row);
}

export const inPixels = (crossings, { width, height }) =>
  crossings.map((line) => line.map(([x, y]) => [x * width, y * height]));

export const outlineOf = (crossings) =>
  [crossings[0][0], crossings[0].at(-1), crossings.at(-1).at(-1), crossings.at(-1)[0]];

/** `crossings` are in the canvas's pixels, and `pieces` maps a cell's key to its sides. */
export function drawTrack(context, crossings, pieces) {
  const placed = [...pieces].map(([key, piece]) => {
    const [row, col] = cellOf(key);
    return [{ x: col * 100 + 50, y: row * 100 + 50 }, piece];
  });
  const [[x0, y0], [x1, y1]] = crossings[crossings.length >> 1];
  const { sleepers, rails } = railPaths(placed);
  for (const [paths, colour, width] of [[sleepers, "#b98a58", 0.085], [rails, "#b5402a", 0.05]]) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width * Math.hypot(x1 - x0, y1 - y0), lineCap: "round" });
    context.beginPath();
    for (const path of paths) path.forEach((point, index) => context[index ? "lineTo" : "moveTo"](...locate(crossings, point)));
    context.stroke();
  }
}
