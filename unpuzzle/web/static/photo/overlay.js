// Draws a track onto a picture of its puzzle.
import { cellOf, railPaths } from "../traintracks/pieces.js";
import { stroke } from "./canvas.js";

export const outlineOf = (crossings) =>
  [crossings[0][0], crossings[0].at(-1), crossings.at(-1).at(-1), crossings.at(-1)[0]];

/** `crossings` are in the canvas's pixels, and `pieces` maps a cell's key to its sides. */
export function drawTrack(context, crossings, pieces) {
  const placed = [...pieces].map(([key, piece]) => {
    const [row, col] = cellOf(key);
    return [{ x: col * 100 + 50, y: row * 100 + 50 }, piece];
  });
  const { sleepers, rails } = railPaths(placed);
  stroke(context, crossings, sleepers, "#b98a58", 0.085);
  stroke(context, crossings, rails, "#b5402a", 0.05);
}
