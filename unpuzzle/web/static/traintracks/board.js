// Draws a Train Tracks grid with its counts and ends.
import { createBoard, disc, keyOf, path, spotAt, spotsOf, square, text } from "../board.js";
import { svg } from "../dom.js";
import { place } from "../text.js";
import { range } from "../widgets.js";
import { GLYPHS, SIDE_NAMES, STEP, cross, isSides, nameOf, rails } from "./pieces.js";

const MARGIN = 72;
const RIM = 88;

/** From [[row, column, value], ...], and from a solution's rows. */
export const piecesOf = (entries) => new Map(entries.map(([row, col, piece]) => [keyOf(row, col), piece]));
export const piecesIn = (rows) =>
  piecesOf(rows.flatMap((line, row) =>
    [...line].flatMap((glyph, col) =>
      Object.keys(GLYPHS).filter((piece) => GLYPHS[piece] === glyph).map((piece) => [row, col, piece]))));

/** Every cell's clue: a piece, "track" or "empty". */
export const cluesOf = (puzzle) =>
  piecesOf([
    ...["track", "empty"].flatMap((mark) => (puzzle[mark] ?? []).map((cell) => [...cell, mark])),
    ...puzzle.given,
  ]);

/** The place in the margin beside an end. */
function socketOf(end) {
  const [row, col, side] = end;
  const [down, right] = STEP[side];
  const { x, y } = spotAt(row, col);
  return { ...spotAt(row + down, col + right, x + right * 88, y + down * 88), end };
}

/** With `editing`, the margin takes ends, and the rims are left free for the counts' boxes. */
export function trackBoard(shape, { label, input, editing = false }) {
  const { width, height } = shape;
  const room = (side) => (editing || shape.ends.some((end) => end[2] === side) ? MARGIN : 4);
  const box = [-room("W"), -room("N"), width * 100 + room("W") + room("E"), height * 100 + room("N") + room("S")];
  const countAt = (what, index) => (what === "row" ? { x: RIM / 2, y: index * 100 + 50 } : { x: index * 100 + 50, y: RIM / 2 });

  const cells = spotsOf(width, height);
  const sockets = (editing ? cells : []).flatMap(({ row, col }) =>
    Object.keys(STEP)
      .map((side) => socketOf([row, col, side]))
      .filter((spot) => spot.row < 0 || spot.col < 0 || spot.row === height || spot.col === width));
  const board = createBoard({ label, box, spots: [...cells, ...sockets].sort(inReadingOrder), input, rim: RIM });
  const ruling = [
    ...range(1, width - 1).map((col) => `M${col * 100} 0v${height * 100}`),
    ...range(1, height - 1).map((row) => `M0 ${row * 100}h${width * 100}`),
  ].join("");

  /** `pieces` maps a cell's key to its sides, "track" or "empty". `hinted` and `wrong` are sets of keys, and `lifting` lists edges. */
  function show({ puzzle = shape, pieces = new Map(), hinted = new Set(), wrong = new Set(), lifting = [] }) {
    const clues = cluesOf(puzzle);
    const content = (cell) => (clues.get(cell.key) in GLYPHS ? clues : pieces).get(cell.key) ?? clues.get(cell.key);
    const holdsTrack = (cell) => content(cell) && content(cell) !== "empty";
    const linesOf = (counts, what, axis) =>
      counts.map((count, index) =>
        ({ ...countAt(what, index), count, held: cells.filter((c) => c[axis] === index && holdsTrack(c)).length }));
    const [rows, cols] = [linesOf(puzzle.rows, "row", "row"), linesOf(puzzle.cols, "column", "col")];
    const ends = puzzle.ends.map(socketOf);
    const letterAt = (spot) => {
      const index = ends.findIndex((end) => end.key === spot.key);
      return index < 2 ? "AB"[index] : "?"; // A draft may have an end too many.
    };

    function describe(spot) {
      if (spot.end) return `${place(...spot.end)}, ${SIDE_NAMES[spot.end[2]]} edge: ${letterAt(spot) ?? "no end"}`;
      const held = content(spot) ?? "blank";
      const tally = (line, name) => line.count !== null && `${name} ${line.held} of ${line.count}`;
      const exit = ends.find(({ end }) => keyOf(...end) === spot.key);
      return [
        `${place(spot.row, spot.col)}: ${isSides(held) ? `track ${nameOf(held)}` : held}`,
        clues.has(spot.key) && "given",
        exit && `end ${letterAt(exit)}`,
        hinted.has(spot.key) && "hinted",
        wrong.has(spot.key) && "wrong",
        tally(rows[spot.row], "row"),
        tally(cols[spot.col], "column"),
      ].filter(Boolean).join(", ");
    }

    const holding = (test) => cells.filter((cell) => test(content(cell) ?? ""));
    board.paint([
      cells.filter((cell) => clues.has(cell.key)).map((cell) => square(cell, 100, "given")),
      path(ruling, "ruling"),
      svg("rect", { width: width * 100, height: height * 100, class: "frame" }),
      rails(holding(isSides).map((cell) => [cell, content(cell)])),
      holding((held) => held === "empty").map((cell) => cross(cell)),
      holding((held) => held === "track").map((cell) => disc(cell, 14, "unshaped")),
      sockets.filter((spot) => !letterAt(spot)).map((spot) => disc(spot, 9, "socket")),
      ends.map((end) => text(end, letterAt(end), "end")),
      lifting.map((edge) => cross(middleOf(edge), "lifting")),
      cells.filter((cell) => hinted.has(cell.key)).map((cell) => square(cell, 88, "hinted", 12)),
      cells.filter((cell) => wrong.has(cell.key)).map((cell) =>
        [square(cell, 88, "wrong", 12), text({ x: cell.x + 30, y: cell.y - 24 }, "!", "flag")]),
    ], describe, editing ? [] : [cols, rows].map((lines) => lines.filter((line) => line.count !== null).map(countOf)));
  }
  return { ...board, show, box };
}

/** A picture of a puzzle that takes no input. */
export function stillOf(puzzle, pieces, label = puzzle.id) {
  const board = trackBoard(puzzle, { label });
  board.show({ pieces });
  return board.element;
}

function middleOf(edge) {
  const [row, col, side] = edge.split(",");
  const { x, y } = spotAt(Number(row), Number(col));
  return { x: x + STEP[side][1] * 50, y: y + STEP[side][0] * 50 };
}

const inReadingOrder = (a, b) => a.row - b.row || a.col - b.col;

function countOf(line) {
  if (line.held > line.count) return [square(line, 78, "wrong", 8), text(line, `${line.count}!`, "exceeded")];
  return line.held === line.count ? [disc(line, 38, "ring"), text(line, line.count, "met")] : text(line, line.count);
}

/** The pieces alone, as rows of text. */
export const rowsOf = ({ width, height }, pieces) =>
  range(0, height - 1).map((r) => range(0, width - 1).map((c) => GLYPHS[pieces.get(keyOf(r, c))] ?? ".").join(""));
