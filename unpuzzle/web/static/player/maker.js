// The card that orders a new puzzle. The present one stays playable meanwhile.
import { caller } from "../api.js";
import { go } from "../dom.js";
import { recall, remember } from "../storage.js";
import { button, card, field, message, row, select } from "../widgets.js";
import { Refusal } from "../work.js";
import { startGame } from "./games.js";

const SECONDS = 60;
const ANY = "any";

/** Choosers for a width and a height, or one for both. */
export function sizeFields({ sides, is_square }, size, onchange) {
  const choosers = size.slice(0, is_square ? 1 : 2).map((side) => select([...new Set([...sides, side])].sort((a, b) => a - b), side, onchange));
  return {
    elements: choosers.map((chooser, index) => field(is_square ? "Size" : ["Width", "Height"][index], chooser)),
    size: () => [choosers[0], choosers.at(-1)].map(({ value }) => Number(value)),
  };
}

export function newPuzzleCard({ name: kind, grades }, sizes) {
  const last = recall(`${kind}/order`) ?? { size: sizes.usual };
  const { elements, size } = sizeFields({ ...sizes, sides: sizes.sides.filter((side) => side >= 4 && side <= 20) }, last.size);
  const [grade, status] = [select([ANY, ...grades], last.difficulty), message("New puzzle")];

  const create = () => status.work("Making it…", async (signal) => {
    const order = { size: size(), difficulty: grade.value === ANY ? undefined : grade.value };
    remember(`${kind}/order`, order);
    status.say("busy", `Making a ${order.size.join("×")}. You can play on meanwhile.`, button("Cancel", status.clear));
    const puzzle = await caller(kind)("generate", { ...order, time_limit: SECONDS }, signal).catch((error) => {
      const isLate = error instanceof Refusal && /time/.test(error.message);
      throw isLate ? new Refusal("None turned up within a minute. A smaller size, or any grade, is quicker.") : error;
    });
    await startGame(kind, puzzle, { signal });
    go();
  });
  return card("New puzzle", row(elements, field("Grade", grade)), button("Make a puzzle", create), status.element);
}
