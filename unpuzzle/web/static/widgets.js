// The parts that every view is made of.
import { attempt, fill, h } from "./dom.js";
import { BadInput, latestOnly } from "./work.js";

export const card = (title, ...children) =>
  h("section", { class: "card" }, title && h("h2", {}, title), children);
export const stack = (...children) => h("div", { class: "stack" }, children);
export const row = (...children) => h("div", { class: "row" }, children);
export const toolbar = (...children) => h("div", { class: "row centred" }, children);
export const note = (text) => h("p", { class: "note" }, text);
export const columns = (wide, ...narrow) => h("div", { class: "columns" }, wide, stack(narrow));
export const field = (label, control) => h("label", {}, h("span", {}, label), control);
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export const enable = (control, enabled) => (control.ariaDisabled = !enabled);

export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.onclick = async () => {
    if (element.ariaDisabled === "true" || element.ariaBusy) return;
    element.ariaBusy = true;
    await attempt(action);
    element.ariaBusy = null;
    // An action may remove its own button, and the keyboard's place with it.
    if (!element.isConnected && document.activeElement === document.body) document.querySelector("main").focus({ preventScroll: true });
  };
  return element;
}

export const primary = (label, action) => button(label, action, { class: "primary" });

/** `options` are values, or [value, label] pairs. */
export function select(options, chosen, onchange) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const item = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", { onchange }, pairs.map(item));
}

export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked: Boolean(checked), onchange });
  return { element: h("label", { class: "check" }, box, label), isChecked: () => box.checked };
}

export function fileField(label, accept, onFile) {
  const chooser = h("input", { type: "file", accept });
  chooser.onchange = () => {
    if (chooser.files[0]) onFile(chooser.files[0]);
    chooser.value = ""; // Or the same file could not be chosen again.
  };
  return field(label, chooser);
}

/** Radio buttons. `tools` maps each value to its label, and perhaps a picture in its place. */
export function palette(label, tools) {
  const choices = Object.entries(tools).map(([value, [text, icon]], index) =>
    h("label", { class: !icon && "worded", title: text },
      h("input", { type: "radio", name: label, value, checked: !index, "aria-label": text }),
      icon ?? text),
  );
  const element = h("div", { class: "palette", role: "radiogroup", "aria-label": label }, choices);
  const choose = (value) => element.querySelector(`[value="${value}"]`).click();
  return { element, choose, tool: () => element.querySelector(":checked").value };
}

const SIGNS = { info: "i", good: "✓", bad: "✕", doubt: "?", busy: "…" };

/**
 * A line that screen readers announce. Its tone shows as a sign as well as a colour.
 * `work(text, action)` is how every view shows that it is busy, or has failed and can try again.
 * The action gets a signal, which aborts when other work takes the line or it is cleared.
 */
export function message(label = "Status") {
  const element = h("div", { class: "message", role: "status", "aria-label": label });
  const nextWork = latestOnly();
  function say(tone, text, action) {
    element.className = `message ${tone}`;
    fill(element, h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]), h("p", {}, text), action);
  }
  function work(text, action) {
    const [signal, again] = [nextWork(), button("Try again", () => work(text, action))];
    say("busy", text);
    return attempt(() => action(signal), (reason, error) => say("bad", reason, !(error instanceof BadInput) && again));
  }
  function clear() {
    nextWork();
    fill(element);
  }
  return { element, say, work, clear };
}

export function figures(element, values) {
  fill(element, Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}
