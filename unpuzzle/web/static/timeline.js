// States to undo and redo, with their buttons and keys.
// Only the present is stored whole. Each other state is a patch to its neighbour's JSON.
import { button, enable } from "./widgets.js";

const DEPTH = 500;

/** [characters kept at the start, characters kept at the end, the text between] */
function patch(from, to) {
  const [a, b] = [JSON.stringify(from), JSON.stringify(to)];
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail, b.slice(head, b.length - tail)];
}

function patched(state, [head, tail, middle]) {
  const text = JSON.stringify(state);
  return JSON.parse(text.slice(0, head) + middle + text.slice(text.length - tail));
}

export const startingAt = (now) => ({ past: [], now, future: [] });

/** Both lists end with the state that is nearest to `now`. */
export function fromWholeStates({ past, now, future }) {
  const patches = (list) => list.map((state, index) => patch(list[index + 1] ?? now, state));
  return { past: patches(past), now, future: patches(future) };
}

export function wholeStates({ past, now, future }) {
  const whole = (patches) => patches.reduceRight((later, each) => [patched(later[0], each), ...later], [now]).slice(0, -1);
  return { past: whole(past), now, future: whole(future) };
}

/** With `amend`, the change is undone together with the last. */
export function advance(states, next, amend = false) {
  states.past.push(patch(next, amend ? patched(states.now, states.past.pop()) : states.now));
  if (states.past.length > DEPTH) states.past.shift();
  Object.assign(states, { now: next, future: [] });
}

/** Works on `states` in place, and calls `onChange` after each change. `undoOther` may take an Undo for itself. */
export function timeline(states, onChange, signal, undoOther = () => false) {
  function travel(from, to) {
    if (!from.length) return;
    const next = patched(states.now, from.pop());
    to.push(patch(next, states.now));
    states.now = next;
    changed();
  }
  const back = () => undoOther() || travel(states.past, states.future);
  const forward = () => travel(states.future, states.past);
  const [undo, redo] = [button("Undo", back), button("Redo", forward)];

  function changed(tell = true) {
    enable(undo, states.past.length);
    enable(redo, states.future.length);
    if (tell) onChange();
  }

  function change(next, amend) {
    advance(states, next, amend);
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
