// Follows a flat patch from frame to frame, by inverse compositional Lucas-Kanade alignment from
// coarse to fine. Each frame is matched against the first, so errors do not add up.
import { IDENTITY, between, compose, inverse, invert, project, times } from "./perspective.js";

const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const SAMPLES = 48; // Along each side of the patch.
const ROUNDS = 8;
const ALIKE = 0.6; // The least correlation at which the patch counts as found.
const FINEST = 1 / 70; // Of the patch's side: the finest blur. Each further level doubles it.
const LEVELS = 4;

/** A frame as a table of running sums, from which any box's mean is read in four steps. */
export function frameOf({ data, width, height }) {
  const stride = width + 1;
  const sums = new Float64Array(stride * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = 0; x < width; x++) {
      row += data[4 * (y * width + x) + 1];
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
    }
  }
  function sumTo(x, y) {
    const [col, row] = [x | 0, y | 0];
    const [at, right, down] = [row * stride + col, x - col, y - row];
    const upper = sums[at] + (sums[at + 1] - sums[at]) * right;
    const lower = sums[at + stride] + (sums[at + stride + 1] - sums[at + stride]) * right;
    return upper + (lower - upper) * down;
  }
  function mean(x, y, reach) {
    const [left, right] = [Math.max(x - reach, 0), Math.min(x + reach, width - 0.01)];
    const [top, bottom] = [Math.max(y - reach, 0), Math.min(y + reach, height - 0.01)];
    return (sumTo(right, bottom) - sumTo(left, bottom) - sumTo(right, top) + sumTo(left, top)) / ((right - left) * (bottom - top));
  }
  /** Lightness against the surroundings, which shadows leave alone. It is NaN off the frame. */
  return (x, y, reach) =>
    x > 0 && y > 0 && x < width - 1 && y < height - 1 ? (mean(x, y, reach) + 8) / (mean(x, y, 3 * reach) + 8) - 1 : NaN;
}

const cornersOf = (pose) => SQUARE.map(([x, y]) => project(pose, x, y));

function reachOf(pose, level) {
  const [a, b, c, d] = cornersOf(pose);
  const diagonals = Math.hypot(a[0] - c[0], a[1] - c[1]) + Math.hypot(b[0] - d[0], b[1] - d[1]);
  return (diagonals / Math.sqrt(8)) * FINEST * 2 ** level;
}

/** What one level remembers: its points' values, and how each changes with the eight parameters. */
function templateOf(frame, pose, level) {
  const [reach, step] = [reachOf(pose, level), FINEST * 2 ** level];
  const value = (x, y) => frame(...project(pose, x, y), reach);
  const count = Math.round(SAMPLES / 1.4 ** level);
  const points = Array.from({ length: count ** 2 }, (_, index) => {
    // The patch reaches past the grid, since the counts tell one row from the next.
    const [x, y] = [index % count, Math.floor(index / count)].map((n) => ((n + Math.random()) / count - 0.5) * 2.4);
    const dx = (value(x + step, y) - value(x - step, y)) / (2 * step);
    const dy = (value(x, y + step) - value(x, y - step)) / (2 * step);
    const outward = dx * x + dy * y;
    return { x, y, value: value(x, y), slopes: [dx * x, dx * y, dx, dy * x, dy * y, dy, -outward * x, -outward * y] };
  }).filter(({ slopes }) => !Number.isNaN(slopes[6]));
  const hessian = IDENTITY.slice(1).map((_, i, all) =>
    all.map((_, j) => points.reduce((sum, { slopes }) => sum + slopes[i] * slopes[j], 0)));
  return { level, points, solver: inverse(hessian) };
}

function aligned(frame, start, { level, points, solver }) {
  const reach = reachOf(start, level);
  let [pose, likeness] = [start, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const seen = points.map(({ x, y }) => frame(...project(pose, x, y), reach));
    let [shared, theirs, ours, visible] = [0, 0, 0, 0];
    points.forEach(({ value }, index) => {
      if (Number.isNaN(seen[index])) return;
      shared += seen[index] * value;
      theirs += seen[index] ** 2;
      ours += value ** 2;
      visible += 1;
    });
    likeness = visible > points.length / 2 ? shared / Math.sqrt(theirs * ours) : 0;
    const [gain, pull] = [Math.sqrt(ours / theirs), Array(8).fill(0)];
    points.forEach(({ value, slopes }, index) => {
      const error = seen[index] * gain - value || 0;
      for (let k = 0; k < 8; k++) pull[k] += slopes[k] * error;
    });
    const change = times(solver, pull);
    pose = compose(pose, invert(IDENTITY.map((one, k) => one + (change[k] ?? 0))));
    if (!(Math.hypot(...change) > FINEST * 2 ** level / 10)) break;
  }
  return { pose, likeness };
}

/** Gives `follow(frame, corners)`: the patch's corners, found near those given, or null. */
export function tracker(first, corners) {
  const home = between(SQUARE, corners);
  const templates = Array.from({ length: LEVELS }, (_, index) => templateOf(first, home, LEVELS - 1 - index));
  return (frame, near) => {
    const start = between(SQUARE, near);
    const refined = (pose, levels) => levels.reduce((best, level) => aligned(frame, best.pose, level), { pose });
    let best = refined(start, templates);
    // A fine grid blurs to nothing at the coarse levels, which can then lead astray.
    if (!(best.likeness > ALIKE)) best = refined(start, templates.slice(2));
    return best.likeness > ALIKE ? cornersOf(best.pose) : null;
  };
}
