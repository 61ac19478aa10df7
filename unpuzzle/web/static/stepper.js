// Controls that go through frames 0 to `last`, by hand or by themselves.
import { h } from "./dom.js";
import { button, enable, toolbar } from "./widgets.js";

export function stepper({ last, show, signal, interval = 500, playing = false }) {
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step" });
  const byHand = (step) => () => {
    pause();
    go(slider.valueAsNumber + step);
  };
  const back = button("‹", byHand(-1), { "aria-label": "Step back" });
  const next = button("›", byHand(1), { "aria-label": "Step forward" });
  const toggle = button("Play", () => (timer ? pause() : play()));
  let timer = null;

  function go(frame) {
    slider.value = frame;
    enable(back, slider.valueAsNumber > 0);
    enable(next, slider.valueAsNumber < last);
    show(slider.valueAsNumber);
    if (frame >= last) pause();
  }
  function pause() {
    clearInterval(timer);
    timer = null;
    toggle.textContent = "Play";
  }
  function play() {
    if (slider.valueAsNumber >= last) go(0);
    timer = setInterval(() => go(slider.valueAsNumber + 1), interval);
    toggle.textContent = "Pause";
  }

  slider.oninput = byHand(0);
  signal.addEventListener("abort", pause);
  go(0);
  if (playing && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  return toolbar(toggle, back, slider, next);
}
