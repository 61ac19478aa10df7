// Draws a peg board.
import { createBoard, disc, keyOf, path, spotAt, square, text } from "../board.js";
import { columnName, holeName, holeOf } from "./game.js";

const STAGGERED_ROW = 87;

/** `field` is every place that takes input, which in the editor is more than the holes. */
export function pegBoard(shape, { label, input, field = shape.holes }) {
  const staggered = shape.lattice !== "square";
  const across = (row, col) => col - (staggered ? row / 2 : 0);
  const places = field.map(holeOf).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const left = staggered ? Math.min(0, ...places.map((hole) => across(...hole))) : 0;
  const at = (row, col) => spotAt(row, col, (across(row, col) - left) * 100 + 50, row * (staggered ? STAGGERED_ROW : 100) + 50);
  const spots = new Map(places.map((hole) => [`${hole}`, at(...hole)]));
  const [width, height] = ["x", "y"].map((axis) => Math.max(50, ...[...spots.values()].map((spot) => spot[axis])) + 50);
  const box = [-60, -60, width + (staggered ? 82 : 72), height + 72];
  const board = createBoard({ label, box, spots: [...spots.values()], input, reach: 46 });

  /** Where rows are staggered a column slants, and its letter stands where it would go on. */
  function margin() {
    const firsts = (axis) => places.filter((hole) => hole === places.find((other) => other[axis] === hole[axis]));
    return [
      firsts(0).map(([row, col]) => text(at(row, staggered ? col - 0.92 : -0.86), row + 1, "margin")),
      firsts(1).map(([row, col]) => text(at(staggered ? row - 0.95 : -0.86, col), columnName(col), "margin")),
    ];
  }

  const groove = (from, [down, right], holes, to = spots.get(keyOf(from.row + down, from.col + right))) =>
    holes.includes(to?.key) && path(`M${from.x} ${from.y}L${to.x} ${to.y}`, "groove");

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
      each(holes, (spot) => (staggered ? disc(spot, 60, "plank") : square(spot, 120, "plank", 10))),
      problem.diagonals && each(holes, (spot) => [[0, 1], [1, 0], [1, 1], [1, -1]].map((step) => groove(spot, step, holes))),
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
