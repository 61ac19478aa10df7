// Spelling a word, by choosing tiles or by typing.
import { h } from "../dom.js";
import { field, row } from "../widgets.js";
import { tileBoard } from "./board.js";

/** `onWords` gets what was entered. `mark(places)` shows a path that is not being spelt. */
export function speller({ puzzle, layout }, onWords, signal) {
  const [height, width] = [puzzle.rows.length, puzzle.rows[0].length];
  const entry = h("input", { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  let chosen = [];

  const board = tileBoard(puzzle, {
    label: "Boggle board",
    values: layout?.values,
    input: {
      tap: (spot) => (spot === chosen.at(-1) ? submit() : extend(spot) || choose(spot.tile ? [spot] : [])),
      drag(from, to, isFirst) {
        if (isFirst && from !== chosen.at(-1)) choose(from.tile ? [from] : []);
        extend(to);
      },
      drop: submit,
      key(_, key) {
        if (key !== "Escape" && key !== "Backspace") return false;
        choose(key === "Escape" ? [] : chosen.slice(0, -1));
        return true;
      },
    },
  });

  function choose(spots) {
    chosen = spots;
    entry.value = spots.map(({ tile }) => tile).join("");
    board.show(spots);
  }

  /** Going back to a chosen tile drops those after it. */
  function extend(spot) {
    const last = chosen.at(-1);
    const near = (a, b, length) => Math.abs(a - b) <= 1 || (puzzle.wrap && Math.abs(a - b) === length - 1);
    const isInLine = last?.row === spot.row || last?.col === spot.col;
    const touches = last && (isInLine || !puzzle.no_diagonals) && near(last.row, spot.row, height) && near(last.col, spot.col, width);
    if (chosen.includes(spot)) choose(chosen.slice(0, chosen.indexOf(spot) + 1));
    else if (touches && spot.tile) choose([...chosen, spot]);
    else return false;
    return true;
  }

  function submit() {
    const words = entry.value.normalize().toLowerCase().split(/[\s,;]+/).filter(Boolean);
    choose([]);
    if (words.length) onWords(words);
  }

  function mark(places) {
    choose([]);
    board.show(places.map(([r, c]) => board.spots[r * width + c]));
  }

  // A letter goes to the word wherever the focus is, unless that takes text itself.
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (/^\p{L}$/u.test(key) && !ctrlKey && !metaKey && !target.matches("input[type=text], textarea")) entry.focus();
  }, { signal });
  entry.oninput = () => board.show((chosen = []));
  choose([]);
  const onsubmit = (event) => (event.preventDefault(), submit());
  const form = h("form", { onsubmit }, row(field("Word", entry), h("button", { class: "primary" }, "Enter")));
  return { elements: [board.element, form], mark, isSpelling: () => Boolean(entry.value) };
}
