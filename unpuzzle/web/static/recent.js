// The card from which to go back to an earlier game or draft.
import { fill, go, h } from "./dom.js";
import { hasWork } from "./shelf.js";
import { when } from "./text.js";
import { button, card, note } from "./widgets.js";

const AT_A_TIME = 4;

/** `describe(entry)` gives its `name`, its `progress` in words, and a `picture`. */
export function recentCard(title, shelf, shown, describe, ...controls) {
  const list = h("ul", { class: "entries", "aria-label": title });
  const more = button("More", () => ((listed += AT_A_TIME), refresh()));
  const element = card(title, list, more, controls);
  let listed = AT_A_TIME;

  function item(entry) {
    const { name, progress, picture } = describe(entry);
    function open() {
      // Another tab may have played on since this list was drawn.
      shelf.open(shelf.entries().find(({ key }) => key === entry.key) ?? entry);
      go();
    }
    function remove() {
      if (hasWork(entry) && !confirm(`Remove ${name}, with ${progress}?`)) return;
      shelf.remove(entry);
      refresh();
    }
    const face = [h("span", { class: "thumbnail" }, picture), h("span", {}, h("p", {}, name), note(progress), note(when(entry.used)))];
    return h("li", {},
      button(face, open, { class: "entry", "aria-label": `Open ${name}, ${progress}` }),
      button("✕", remove, { "aria-label": `Remove ${name}, ${progress}` }));
  }

  function refresh() {
    const others = shelf.entries().filter(({ key }) => key !== shown.key);
    fill(list, others.slice(0, listed).map(item));
    more.hidden = others.length <= listed;
    element.hidden = !others.length && !controls.length;
  }

  refresh();
  return element;
}
