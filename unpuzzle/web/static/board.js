// An SVG board that takes a pointer or the keyboard. The spots stay while the art is redrawn,
// so that focus and drags outlive a change.
import { fill, h, svg } from "./dom.js";
import { viewport } from "./viewport.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DRAG_STEP = 15;

export const keyOf = (row, col) => `${row},${col}`;
export const spotAt = (row, col, x = col * 100 + 50, y = row * 100 + 50) =>
  ({ row, col, x, y, key: keyOf(row, col) });
export const spotsOf = (width, height) =>
  Array.from({ length: width * height }, (_, index) => spotAt(Math.floor(index / width), index % width));
export const square = ({ x, y }, size, className, rx = 0) =>
  svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx, class: className });
export const disc = ({ x, y }, r, className) => svg("circle", { cx: x, cy: y, r, class: className });
export const text = ({ x, y }, content, className) => svg("text", { x, y, class: className }, content);
export const path = (d, className) => svg("path", { d, class: className });

/**
 * `input` may have `tap(spot)`, `drag(from, to, isFirst)`, `drop(start, end)`, `step(from, to)` for
 * Shift with an arrow, and `key(spot, key)`. `reach` is how near a drag must pass to a spot's centre.
 */
export function createBoard({ label, box, spots, input, reach = 71 }) {
  const [, , width, height] = box;
  const art = svg("g", { "aria-hidden": "true" });
  const picture = svg("svg", { viewBox: box.join(" "), role: input ? "grid" : "img", "aria-label": label }, art);
  const element = viewport(h("div", { class: "sheet" }, picture), width, height, Boolean(input));
  const targets = new Map(input ? spots.map((spot) => [spot, square(spot, 92, "spot", 12)]) : []);

  function paint(shapes, describe) {
    fill(art, shapes);
    for (const [spot, target] of targets) target.setAttribute("aria-label", describe(spot));
  }

  let current = spots[0];
  function focus(spot, options) {
    targets.get(current).tabIndex = -1;
    targets.get((current = spot)).tabIndex = 0;
    if (options) targets.get(spot).focus(options);
  }

  if (input) {
    const rows = new Map();
    for (const [spot, target] of targets) {
      if (!rows.has(spot.row)) rows.set(spot.row, picture.appendChild(svg("g", { role: "row" })));
      rows.get(spot.row).append(target);
      target.setAttribute("role", "gridcell");
      target.dataset.spot = spot.key;
      target.onkeydown = (event) => onKey(event, spot, spots, input, focus);
      // A screen reader clicks without a pointer.
      target.onclick = (event) => event.detail === 0 && input.tap(spot);
    }
    focus(current);
    followPointer(picture, spots, input, reach, focus);
  }
  return { element, paint, focus: (spot) => focus(spot, {}) };
}

function onKey(event, spot, spots, input, focus) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const next = neighbour(spot, spots, ARROWS[event.key]);
    if (next) focus(next, {});
    if (next && event.shiftKey) input.step?.(spot, next);
  } else if (event.key === "Enter" || event.key === " ") input.tap(spot);
  else if (!input.key?.(spot, event.key)) return;
  event.preventDefault();
}

/** The nearest spot that way, in line if there is one. */
function neighbour(from, spots, [down, right]) {
  const ahead = (spot) => (spot.row - from.row) * down + (spot.col - from.col) * right;
  const aside = (spot) => Math.abs((spot.row - from.row) * right + (spot.col - from.col) * down);
  const cost = (spot) => ahead(spot) + 100 * aside(spot);
  return spots.filter((spot) => ahead(spot) > 0).sort((a, b) => cost(a) - cost(b))[0];
}

function followPointer(picture, spots, input, reach, focus) {
  const pointOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const near = ({ x, y }, radius) =>
    spots.find((s) => Math.max(Math.abs(s.x - x), Math.abs(s.y - y)) <= 50 && Math.hypot(s.x - x, s.y - y) <= radius);
  let press = null;

  picture.onpointerdown = (event) => {
    const point = pointOf(event);
    const start = event.button === 0 && event.isPrimary && near(point, Infinity);
    press = start ? { start, last: start, point, moved: false } : null;
    if (!start) return;
    picture.setPointerCapture(event.pointerId);
    focus(start);
  };
  picture.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    // A quick drag reports few points, so the line between them is walked.
    const [from, to] = [press.point, pointOf(event)];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / DRAG_STEP);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const spot = near({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }, reach);
      if (!spot || spot === press.last) continue;
      input.drag?.(press.last, spot, !press.moved);
      Object.assign(press, { last: spot, moved: true });
    }
    press.point = to;
  };
  picture.onpointerup = () => {
    const ended = press;
    press = null;
    if (ended?.moved) input.drop?.(ended.start, ended.last);
    else if (ended) input.tap(ended.start);
  };
  picture.onpointercancel = () => {
    if (press?.moved) input.drop?.(press.start, press.last);
    press = null;
  };
  picture.oncontextmenu = (event) => {
    const spot = near(pointOf(event), Infinity);
    if (spot && !press && input.key?.(spot, "x")) event.preventDefault();
  };
}
