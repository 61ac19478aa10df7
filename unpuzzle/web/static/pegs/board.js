// Draws a peg board.
import { createBoard, disc, path, spotAt, square, text } from "../board.js";
import { range } from "../widgets.js";
import { columnName, holeName, holeOf, sizeOf } from "./game.js";

const TRIANGLE_ROW = 87;

/** `field` is every place that takes input, which in the editor is more than the holes. */
export function pegBoard(shape, { label, input, field = shape.holes }) {
  const { rows, cols } = sizeOf(field);
  const triangle = shape.lattice === "triangle";
  const at = (row, col) =>
    triangle ? spotAt(row, col, (col + (rows - row) / 2) * 100, row * TRIANGLE_ROW + 50) : spotAt(row, col);
  const spots = new Map(field.map((key) => [key, at(...holeOf(key))]));
  const [width, height] = [(triangle ? rows : cols) * 100, at(rows - 1, 0).y + 50];
  const box = [-60, -60, width + 72, height + 72];
  const board = createBoard({ label, box, spots: [...spots.values()], input, reach: 46 });
  const margin = () => [
    range(0, rows - 1).map((row) => text({ x: at(row, 0).x - (triangle ? 92 : 86), y: at(row, 0).y }, row + 1, "margin")),
    // On a triangle a column slants, and its letter stands where it would go on.
    range(0, cols - 1).map((col) => text(at(triangle ? col - 0.86 : -0.86, col), columnName(col), "margin")),
  ];

  function show({ problem = shape, pegs, lifted, landings = [], landed, jump, weights = [] }) {
    const { holes, goal } = problem;
    const each = (keys, draw) => keys.map((key) => draw(spots.get(key)));
    const state = ({ key }) => (key === lifted ? " lifted" : key === landed ? " landed" : "");
    const peg = (spot) => {
      const raised = { x: spot.x, y: spot.y - (spot.key === lifted ? 8 : 0) };
      return [
        disc(raised, spot.key === lifted ? 36 : 29, `peg${state(spot)}`),
        !weights.length && disc({ x: raised.x - 9, y: raised.y - 10 }, 8, "shine"),
      ];
    };
    const describe = ({ row, col, key }) =>
      [
        `${holeName([row, col])}: ${pegs.includes(key) ? "peg" : holes.includes(key) ? "empty" : "no hole"}`,
        key === lifted && "picked up",
        landings.includes(key) && "it can land here",
        goal?.includes(key) && "goal",
        ...weights.filter(([r, c]) => r === row && c === col).map(([, , weight]) => `weight ${weight}`),
      ].filter(Boolean).join(", ");
    board.paint([
      margin(),
      each(field, (spot) => !holes.includes(spot.key) && disc(spot, 9, "socket")),
      each(holes, (spot) => (triangle ? disc(spot, 60, "plank") : square(spot, 120, "plank", 10))),
      !weights.length && each(holes, (spot) => disc(spot, 11, "hole")),
      each(goal ?? [], (spot) => disc(spot, 40, "goal")),
      each(landings, (spot) => disc(spot, 29, "landing")),
      each(pegs, peg),
      weights.map(([row, col, weight]) => text(at(row, col), weight, pegs.includes(`${[row, col]}`) ? "weight covered" : "weight")),
      jump && arrow(...jump.map((hole) => spots.get(`${hole}`))),
    ], describe);
  }
  return { ...board, show };
}

/** A picture of a position that takes no input. */
export function stillOf(problem, pegs) {
  const board = pegBoard(problem, { label: problem.id });
  board.show({ pegs });
  return board.element;
}

function arrow(from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const barb = (turn) => `${to.x - 30 * Math.cos(angle + turn)} ${to.y - 30 * Math.sin(angle + turn)}`;
  return path(`M${from.x} ${from.y}L${to.x} ${to.y}M${barb(0.55)}L${to.x} ${to.y}L${barb(-0.55)}`, "arrow");
}
