// The time spent on a game. It stands while the page is out of sight, and a pause covers the board.
import { recall, remember } from "../storage.js";
import { button, checkbox } from "../widgets.js";

export const clockFace = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^00:0?/, "");

export function createClock(game, signal, onPause) {
  const key = `clock/${game.key}`;
  let [spent, since, isPaused, isOver] = [recall(key) ?? 0, null, false, Boolean(game.outcome)];
  const seconds = () => spent + (since === null ? 0 : (performance.now() - since) / 1000);
  const element = button("", () => pause(!isPaused), { class: "clock" });
  const choice = checkbox("Show the timer", !recall("hide-timer"), () => (remember("hide-timer", !choice.isChecked()), pause(false)));

  function update() {
    const wasRunning = since !== null;
    spent = seconds();
    since = isPaused || isOver || document.hidden || signal.aborted ? null : performance.now();
    if (wasRunning && recall(game.key)) remember(key, spent);
    element.hidden = !choice.isChecked();
    element.textContent = `${isOver ? "" : isPaused ? "▶ " : "‖ "}${clockFace(spent)}`;
    element.ariaLabel = isPaused ? "Resume" : "Pause";
  }

  function pause(wanted) {
    onPause((isPaused = wanted && !isOver));
    update();
  }

  const ticking = setInterval(update, 1000);
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => (clearInterval(ticking), update()));
  update();
  return { element, choice: choice.element, seconds, resume: () => pause(false), stop: (wanted) => ((isOver = wanted), update()) };
}
