// One finger or button makes a gesture. Two fingers, or the middle button, move the board.

const STRIDE = 0.25; // In spots. A quick drag reports few points, so the line between them is walked.

/**
 * `press(point, isOther)` may give `{move(point), end(), cancel()}`; if not, the drag moves the board.
 * A point is a spot in fractions. `isOther` is for the right button.
 */
export function followPointer(picture, { pane, zoomBy }, press) {
  const touches = new Map();
  let gesture, last;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    return [y / 50, x / 50];
  }

  function grip() {
    const [a, b = a] = touches.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  function finish(how) {
    const ended = gesture;
    gesture = null;
    ended?.[how]?.();
  }

  picture.onpointerdown = (event) => {
    if (event.isPrimary) touches.clear();
    touches.set(event.pointerId, { x: event.x, y: event.y });
    picture.setPointerCapture(event.pointerId);
    finish("cancel");
    if (touches.size > 1 || event.button === 1 || event.target.closest(".stuck")) return;
    gesture = press((last = pointOf(event)), event.button === 2 || event.ctrlKey);
  };
  picture.onpointermove = (event) => {
    if (!touches.has(event.pointerId)) return;
    const before = grip();
    touches.set(event.pointerId, { x: event.x, y: event.y });
    if (gesture) {
      const [from, to] = [last, (last = pointOf(event))];
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
      for (let step = 1; step <= steps; step++) gesture.move?.(from.map((at, axis) => at + ((to[axis] - at) * step) / steps));
      return;
    }
    const now = grip();
    pane.scrollBy(before.x - now.x, before.y - now.y);
    if (before.span) zoomBy(now.span / before.span, now);
  };
  picture.onpointerup = (event) => touches.delete(event.pointerId) && finish("end");
  picture.onpointercancel = (event) => touches.delete(event.pointerId) && finish("cancel");
  picture.oncontextmenu = (event) => event.preventDefault();
}

export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** The nearest middle of a cell if `parity` is 1, and the nearest corner if it is 0. */
export const nodeNear = (point, parity) => point.map((at) => 2 * Math.round((at - parity) / 2) + parity);

export function sideNear(point) {
  const cell = nodeNear(point, 1);
  const axis = Number(Math.abs(point[1] - cell[1]) > Math.abs(point[0] - cell[0]));
  return cell.map((at, each) => (each === axis ? at + (point[axis] < at ? -1 : 1) : at));
}

/** The nearest of some spots that way, in line if there is one. */
export function ahead(from, [down, right], spots) {
  const far = ([row, col]) => (row - from[0]) * down + (col - from[1]) * right;
  const cost = (spot) => far(spot) + 100 * Math.abs((spot[0] - from[0]) * right + (spot[1] - from[1]) * down);
  return spots.filter((spot) => far(spot) > 0).sort((a, b) => cost(a) - cost(b))[0];
}

/** A drag from node to node, which backing up shortens. `reach(point)` says whether it changed. */
export function trail(start, parity) {
  const nodes = [nodeNear(start, parity)];
  function reach(point) {
    const at = nodes.at(-1);
    const axis = Number(Math.abs(point[1] - at[1]) > Math.abs(point[0] - at[0]));
    if (Math.abs(point[axis] - at[axis]) < 1.3) return false;
    const next = at.map((each, index) => (index === axis ? each + 2 * Math.sign(point[axis] - each) : each));
    if (`${next}` === `${nodes.at(-2)}`) nodes.pop();
    else nodes.push(next);
    return true;
  }
  return { nodes, reach, sides: () => nodes.slice(1).map((node, index) => between(node, nodes[index])) };
}
