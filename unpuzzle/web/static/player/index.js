// The section of any kind that has layers.
import { caller } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { still } from "./art.js";
import { build } from "./build.js";
import { startGame } from "./games.js";
import { START, itemsOf } from "./moves.js";
import { play } from "./play.js";

/** A board that takes no input, and appears once its sheet has come. */
export function exhibit(kind, puzzle, label) {
  const element = h("div", { class: "exhibit" });
  let [sheet, marks] = [null, {}];
  const show = (next = marks) => ((marks = next), sheet && fill(element, still(sheet, itemsOf(sheet, { ...START, marks }), label)));
  attempt(async () => {
    sheet = await caller(kind)("board", { puzzle });
    show();
  });
  return { element, show };
}

export const sectionOf = ({ name, title }) => ({
  title,
  modes: { Play: play, Build: build },
  open: (text) => startGame(name, text),
  replay(puzzle, facts) {
    const { element, show } = exhibit(name, puzzle, "The saved solution");
    return { element, show: (count) => (show(Object.fromEntries(facts.slice(0, count).map((fact) => [fact, true]))), "") };
  },
});
