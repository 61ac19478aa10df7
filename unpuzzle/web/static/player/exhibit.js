// Boards that take no input. Each appears once Python has drawn it.
import { caller } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { still } from "./art.js";
import { START, itemsOf } from "./moves.js";

/** `show(what)` draws `itemsFor(picture, what)` over the picture that is `coming`. */
function exhibit(coming, itemsFor, label) {
  const element = h("div", { class: "exhibit" });
  let picture, shown;
  function show(what) {
    shown = what;
    if (picture) fill(element, still(picture, what ? itemsFor(picture, what) : [], label));
  }
  attempt(async () => ((picture = await coming), show(shown)));
  return { element, show };
}

/** It shows marks. */
export const puzzleExhibit = (kind, puzzle, label) =>
  exhibit(caller(kind)("board", { puzzle }), (sheet, marks) => itemsOf(sheet, { ...START, marks }), label);

/** It shows items. */
export const draftExhibit = (kind, draft, label) => exhibit(caller(kind)("draft", { draft }), (_, items) => items, label);
