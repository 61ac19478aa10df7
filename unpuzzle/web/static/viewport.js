// The frame round a board. One whose cells would be too small is enlarged, and moved about within it.
import { h } from "./dom.js";
import { button, enable, toolbar } from "./widgets.js";

const CRAMPED = 28; // Pixels to a cell, as is the next.
const ROOMY = 38;
const PANS = { left: ["←", -1, 0], up: ["↑", 0, -1], down: ["↓", 0, 1], right: ["→", 1, 0] };

/** `width` and `height` are in the board's units, 100 to a cell. */
export function viewport(sheet, width, height, canEnlarge) {
  const pane = h("div", { class: "pane" }, sheet);
  const element = h("div", { class: "board" }, pane);
  element.style.setProperty("--aspect", width / height);
  element.style.setProperty("--roomy", `${(width / 100) * ROOMY}px`);
  if (!canEnlarge) return element;

  let isWanted = matchMedia("(pointer: coarse)").matches;
  const toggle = button("", () => ((isWanted = !isWanted), arrange()));
  const pans = Object.entries(PANS).map(([way, [arrow, across, down]]) =>
    button(arrow, () => pane.scrollBy(across * 4 * ROOMY, down * 4 * ROOMY), { "aria-label": `Move ${way}` }));
  const controls = element.appendChild(toolbar(toggle, pans));

  function showRoom() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = pane;
    const room = [scrollLeft, scrollTop, scrollHeight - clientHeight - scrollTop, scrollWidth - clientWidth - scrollLeft];
    pans.forEach((pan, index) => {
      pan.hidden = room[index] + room[3 - index] < 2;
      enable(pan, room[index] >= 1);
    });
  }

  function arrange() {
    element.classList.remove("enlarged");
    controls.hidden = (pane.clientWidth / width) * 100 >= CRAMPED;
    element.classList.toggle("enlarged", isWanted && !controls.hidden);
    toggle.textContent = isWanted ? "Shrink" : "Enlarge";
    showRoom();
  }

  // Only the width counts, and it is looked at a frame later, since arranging changes the height.
  let seen;
  new ResizeObserver(([{ contentRect }]) => seen !== (seen = contentRect.width) && requestAnimationFrame(arrange)).observe(element);
  pane.onscroll = showRoom;
  controls.hidden = true;
  return element;
}
