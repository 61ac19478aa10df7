// Draws a Boggle board, and a path of tiles on it.
import { createBoard, disc, path, spotsOf, square, text } from "../board.js";
import { place } from "../text.js";

/** `values` are the tiles' own, in a game that has them. */
export function tileBoard({ rows, bonuses = [] }, { label, input, values = [] }) {
  const [width, height] = [rows[0].length, rows.length];
  const bonusAt = ({ row, col }) => bonuses.find(([r, c]) => r === row && c === col)?.[2].toUpperCase();
  const spots = spotsOf(width, height).map((spot, index) =>
    ({ ...spot, tile: rows[spot.row][spot.col], value: values[index], bonus: bonusAt(spot) }));
  // A diagonal drag must not catch the corners of the tiles beside it.
  const board = createBoard({ label, box: [0, 0, width * 100, height * 100], spots, input, reach: 38 });

  function letter(spot) {
    const [first, ...rest] = spot.tile;
    const element = text(spot, first.toUpperCase() + rest.join(""), "letter");
    if (rest.length > 1) element.style.fontSize = `${100 / (rest.length + 1)}px`;
    return element;
  }

  function corners({ x, y, value, bonus }) {
    const top = { x: x + 30, y: y - 30 };
    return [
      value > 0 && text({ x: x + 28, y: y + 28 }, value, "value"),
      bonus && [disc(top, 16, bonus.endsWith("W") ? "badge word" : "badge"), text(top, bonus, "bonus")],
    ];
  }

  function show(chosen) {
    const look = (spot) => (!spot.tile ? "tile blocked" : chosen.includes(spot) ? "tile chosen" : "tile");
    const describe = (spot) =>
      `${place(spot.row, spot.col)}: ${spot.tile ?? "blocked"}${spot.bonus ? `, ${spot.bonus}` : ""}${chosen.includes(spot) ? `, tile ${chosen.indexOf(spot) + 1} of the word` : ""}`;
    board.paint([
      chosen.length > 1 && path(`M${chosen.map(({ x, y }) => `${x} ${y}`).join("L")}`, "thread"),
      spots.map((spot) => [square(spot, 82, look(spot), 18), spot.tile && [letter(spot), corners(spot)]]),
      chosen.map(({ x, y }, index) => text({ x: x - 26, y: y - 26 }, index + 1, "order")),
    ], describe);
  }
  return { ...board, spots, show };
}
