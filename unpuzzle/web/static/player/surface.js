// The board on the screen: its clues, what is placed over them, a cursor, and what advice points at.
import { fill, h, svg } from "../dom.js";
import { range } from "../widgets.js";
import { TEXT, drawn, shift, spotOf } from "./art.js";
import { followPointer } from "./pointer.js";
import { zoomable } from "./zoom.js";

const isCell = ([row, col]) => row & col & 1;
const isDark = (look) => look.some(([, tag, { fill }]) => tag === "rect" && fill < "#7");
const tile = (spot, side, className) =>
  svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: side < 100 && 14, transform: shift(spot), class: className });

/** `input` has `press`, as `followPointer` takes it, and `key(event)`, which says if it took the key. */
export function createSurface(label, input, { sticks = true } = {}) {
  const [paper, over, cursor] = [svg("g"), svg("g"), svg("g", { class: "cursor" })];
  const [depths, margins] = [range(0, TEXT).map(() => svg("g")), svg("g")];
  const picture = svg("svg", { class: "art", role: "application", tabindex: 0, "aria-label": label },
    svg("g", { "aria-hidden": "true" }, paper, depths, margins, over, cursor));
  const frame = zoomable(picture, holdMargins);
  const voice = h("p", { class: "unseen", "aria-live": "polite" });
  let [board, labels, strips, placed] = [null, [], [], new Map()];

  /** Each margin that holds clues becomes a strip, which can slide over the grid. */
  function stripsOf({ width, height, first, box: [x, y, across, down] }) {
    const sides = [[0, -1, [x, y, across, -y]], [0, 2 * height + 1, [x, height * 100, across, y + down - height * 100]],
      [1, -1, [x, y, -x, down]], [1, 2 * width + 1, [width * 100, y, x + across - width * 100, down]]];
    return (first || !sticks ? [] : sides).flatMap(([axis, at, [left, top, wide, tall]]) => {
      const own = labels.filter((each) => spotOf(each.dataset.at)[axis] === at);
      const backing = svg("rect", { x: left, y: top, width: wide, height: tall });
      return own.length > 2 ? [{ axis, isFirst: at < 0, depth: axis ? wide : tall, element: svg("g", { class: "strip" }, backing, own) }] : [];
    });
  }

  function holdMargins() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.pane;
    const scale = board ? board.box[2] / scrollWidth : 0;
    for (const { axis, isFirst, depth, element } of strips) {
      const [gone, whole, seen] = axis ? [scrollLeft, scrollWidth, clientWidth] : [scrollTop, scrollHeight, clientHeight];
      const slide = depth < 0.45 * seen * scale ? (isFirst ? gone : gone + seen - whole) * scale : 0;
      element.setAttribute("transform", `translate(${axis ? slide : 0} ${axis ? 0 : slide})`);
      element.classList.toggle("stuck", Math.abs(slide) > 5);
    }
  }

  function draw(next) {
    [board, placed] = [next, new Map()];
    picture.setAttribute("viewBox", board.box.join(" "));
    depths.forEach((group, depth) => fill(group, board.shapes.filter((shape) => shape[0] === depth).map((shape) => drawn(shape))));
    labels = [...depths[TEXT].querySelectorAll("[data-at]")];
    fill(margins, (strips = stripsOf(board)).map(({ element }) => element));
    frame.shape(board.box);
  }

  /** An item has a `look`, a `spot`, an `id` that differs whenever they do, and perhaps a `tone`. */
  function show(items) {
    const wanted = new Map(items.map((item) => [`${item.id} ${item.tone}`, item]));
    for (const [key, elements] of placed) {
      if (!wanted.has(key) && placed.delete(key)) elements.forEach((element) => element.remove());
    }
    for (const [key, { look, spot, tone }] of wanted) {
      if (!placed.has(key)) placed.set(key, look.map((shape) => depths[shape[0]].appendChild(drawn(shape, { transform: shift(spot), class: tone }))));
    }
    flag("on-dark", items.filter(({ look, tone }) => tone !== "ghost" && isDark(look)).map(({ spot }) => spot));
  }

  function flag(className, spots, among = labels) {
    const keys = new Set(spots.map(String));
    for (const each of among) each.classList.toggle(className, keys.has(each.dataset.at));
  }

  /** Tints an `area`, and rings what is `marked`. */
  function point({ marked = [], area = [] } = {}, tone = "cited") {
    fill(paper, area.map((spot) => tile(spot, 100, `area ${tone}`)));
    fill(over, marked.map((spot) => tile(spot, isCell(spot) ? 88 : 62, `ring-of ${tone}`)));
  }

  const bringIntoView = (element, where = "nearest") => {
    if (!element) return;
    const [its, frames] = [element.getBoundingClientRect(), frame.pane.getBoundingClientRect()];
    const edge = where === "nearest" ? its.width : 0.3 * Math.min(frames.width, frames.height);
    const beyond = (start, end) => Math.min(0, its[start] - frames[start] - edge) || Math.max(0, its[end] - frames[end] + edge);
    frame.pane.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
    for (const each of [frame.pane, element]) each.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  /** A cursor that was not `chosen` shows only to the keyboard. */
  function moveCursor(spot, { isChosen = false, isPencil = false, words = "", follows = false } = {}) {
    fill(cursor, spot && tile(spot, isCell(spot) ? 92 : 56, `${isChosen ? "chosen" : ""} ${isPencil ? "pencil" : ""}`));
    voice.textContent = words;
    if (follows) bringIntoView(cursor.firstChild);
  }

  followPointer(picture, frame, (at, isOther) => {
    picture.classList.remove("keyed");
    picture.focus({ preventScroll: true });
    return input.press(at, isOther);
  });
  picture.addEventListener("keydown", (event) => {
    if (event.altKey || !input.key(event)) return;
    picture.classList.add("keyed");
    event.preventDefault();
  });
  picture.addEventListener("keyup", (event) => event.key === "Tab" && picture.classList.add("keyed"));
  return {
    element: h("div", { class: "surface" }, frame.pane, voice),
    zoomButtons: frame.buttons,
    draw, show, point, moveCursor,
    judge({ finished, broken = [] }) {
      flag("finished", finished);
      flag("broken", broken, labels.filter(({ textContent }) => /\d/.test(textContent))); // A letter may share a count's spot.
    },
    hasFocus: () => document.activeElement === picture,
    focus: () => picture.focus({ preventScroll: true }),
    bringPointedIntoView: () => bringIntoView(over.lastChild ?? paper.firstChild, "centre"),
  };
}
