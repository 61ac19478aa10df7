// Draws a Boggle board, and a path of tiles on it.
import { createBoard, path, spotsOf, square, text } from "../board.js";
import { place } from "../text.js";

export function tileBoard({ rows }, { label, input }) {
  const [width, height] = [rows[0].length, rows.length];
  const spots = spotsOf(width, height).map((spot) => ({ ...spot, tile: rows[spot.row][spot.col] }));
  // A diagonal drag must not catch the corners of the tiles beside it.
  const board = createBoard({ label, box: [0, 0, width * 100, height * 100], spots, input, reach: 38 });

  function letter(spot) {
    const [first, ...rest] = spot.tile;
    const element = text(spot, first.toUpperCase() + rest.join(""), "letter");
    if (rest.length > 1) element.style.fontSize = `${100 / (rest.length + 1)}px`;
    return element;
  }

  function show(chosen) {
    const look = (spot) => (!spot.tile ? "tile blocked" : chosen.includes(spot) ? "tile chosen" : "tile");
    const describe = (spot) =>
      `${place(spot.row, spot.col)}: ${spot.tile ?? "blocked"}${chosen.includes(spot) ? `, tile ${chosen.indexOf(spot) + 1} of the word` : ""}`;
    board.paint([
      chosen.length > 1 && path(`M${chosen.map(({ x, y }) => `${x} ${y}`).join("L")}`, "thread"),
      spots.map((spot) => [square(spot, 82, look(spot), 18), spot.tile && letter(spot)]),
      chosen.map(({ x, y }, index) => text({ x: x - 26, y: y - 26 }, index + 1, "order")),
    ], describe);
  }
  return { ...board, spots, show };
}
