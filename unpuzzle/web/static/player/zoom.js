// The frame round a board, within which it is enlarged and moved. Clues in the margins stay in view.
import { h } from "../dom.js";
import { button, enable } from "../widgets.js";

const [CRAMPED, ROOMY, LARGEST] = [20, 34, 80]; // Pixels to a cell.
const STEP = 1.35;

export function zoomable(picture, onMove) {
  const pane = h("div", { class: "window" }, picture);
  const [smaller, larger] = [["−", "Zoom out", 1 / STEP], ["+", "Zoom in", STEP]].map(([sign, name, factor]) =>
    button(sign, () => zoomBy(factor), { "aria-label": name }));
  let [across, zoom, seen] = [1, 1, 0];
  const fitting = () => pane.clientWidth / across;

  /** The point of the screen `about` stays where it is. */
  function zoomBy(factor, about) {
    const frame = pane.getBoundingClientRect();
    const [x, y] = about ? [about.x - frame.left, about.y - frame.top] : [frame.width / 2, frame.height / 2];
    const [before, most] = [zoom, Math.max(1, LARGEST / fitting())];
    const [left, top] = [pane.scrollLeft + x, pane.scrollTop + y];
    zoom = Math.max(1, Math.min(most, zoom * factor));
    picture.style.width = `${zoom * 100}%`;
    pane.classList.toggle("zoomed", zoom > 1);
    pane.scrollTo((left * zoom) / before - x, (top * zoom) / before - y);
    enable(smaller, zoom > 1);
    enable(larger, zoom < most);
    onMove();
  }

  function fit() {
    if (pane.clientWidth) zoomBy((fitting() < CRAMPED ? ROOMY / fitting() : 1) / zoom, pane.getBoundingClientRect());
  }

  function shape([, , width, height]) {
    pane.style.setProperty("--aspect", width / height);
    pane.style.setProperty("--largest", `${(width / 100) * LARGEST * 1.15}px`);
    if (Math.abs(across - (across = width / 100)) > 0.9) fit();
  }

  pane.onscroll = onMove;
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
  }, { passive: false });
  // A frame later, since fitting changes what is observed.
  new ResizeObserver(() => Math.abs(seen - (seen = pane.offsetWidth)) > 30 && requestAnimationFrame(fit)).observe(pane);
  return { pane, buttons: [smaller, larger], shape, zoomBy };
}
