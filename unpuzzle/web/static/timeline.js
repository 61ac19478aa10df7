// States to undo and redo, with their buttons and keys.
import { button, enable } from "./widgets.js";

const DEPTH = 200;

export const startingAt = (now) => ({ past: [], now, future: [] });

/** Works on `states` in place, and calls `onChange` after each change. */
export function timeline(states, onChange, signal) {
  const travel = (from, to) => () => {
    if (!from.length) return;
    to.push(states.now);
    states.now = from.pop();
    changed();
  };
  const back = travel(states.past, states.future);
  const forward = travel(states.future, states.past);
  const [undo, redo] = [button("Undo", back), button("Redo", forward)];

  function changed(tell = true) {
    enable(undo, states.past.length);
    enable(redo, states.future.length);
    if (tell) onChange();
  }

  /** With `amend`, the change is undone together with the last. */
  function change(next, amend = false) {
    if (!amend) states.past.push(states.now);
    if (states.past.length > DEPTH) states.past.shift();
    states.future.length = 0;
    states.now = next;
    changed();
  }

  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.target.matches("textarea, [type=text]")) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? forward : back)();
  }, { signal });
  changed(false);
  return { change, buttons: [undo, redo] };
}
