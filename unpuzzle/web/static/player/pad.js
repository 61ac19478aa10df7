// Keys on the screen, so that a phone's own keyboard need not cover the board.
import { h } from "../dom.js";

export function pad(keys, onKey, onErase) {
  // A mouse leaves the focus on the board.
  const key = (label, onclick, name) => h("button", { type: "button", onclick, onmousedown: (event) => event.preventDefault(), "aria-label": name }, label);
  const element = h("div", { class: "pad", role: "group", "aria-label": "Keys" },
    keys.map((each) => key(each === " " ? "␣" : each, () => onKey(String(each)), each === " " && "Space")),
    key("⌫", onErase, "Erase"));
  element.style.setProperty("--keys", keys.length < 10 ? keys.length + 1 : Math.ceil((keys.length + 1) / 2));
  return element;
}
