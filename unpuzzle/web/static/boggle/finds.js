// The score, the words that a player has found, and those that are left.
import { fill, h } from "../dom.js";
import { button, figures, note, stack } from "../widgets.js";

const LISTED = 2000; // The words that are revealed at a time.

const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** Both `show`s take the checker's tally of the game, once there is one. */
export function findsPanel(game, onWord, pointsOf) {
  const score = h("dl", { class: "figures" });
  const [found, lengths, missing] = ["Words found", "Words left by length", "Words left"].map((name) =>
    h("ul", { class: "chips", "aria-label": name }));
  const [aside, heading] = [stack(), h("h2")];
  let listed = LISTED;

  function showScore(tally) {
    const onTarget = tally?.valid.length - (tally?.bonus?.length ?? 0);
    figures(score, {
      Score: tally ? `${tally.score} / ${tally.possible}` : "…",
      Words: tally ? `${onTarget} / ${onTarget + tally.missed.length}` : "…",
      ...(tally?.bonus && { Bonus: tally.bonus.length }),
      ...(game.secondsLeft !== null && { Time: clockFace(game.secondsLeft) }),
    });
  }

  function show(tally) {
    showScore(tally);
    const { valid = game.found, missed = [] } = tally ?? {};
    const chip = (word) => h("li", {}, button([word, pointsOf(word) && h("small", {}, pointsOf(word))], () => onWord(word), { class: "plain", "aria-label": word }));
    const uncounted = game.found.filter((word) => !valid.includes(word));
    fill(found, game.waiting.map((word) => h("li", {}, h("span", {}, `${word}…`))), game.found.filter((word) => valid.includes(word)).map(chip));
    fill(aside, uncounted.length > 0 && note(`Kept, but not in this word list: ${uncounted.join(", ")}.`));

    const left = new Map();
    for (const { length } of missed.map((word) => [...word]).sort((a, b) => a.length - b.length)) left.set(length, (left.get(length) ?? 0) + 1);
    heading.textContent = game.revealed ? "Words you missed" : "Still to find";
    heading.hidden = !missed.length;
    fill(lengths, [...left].map(([length, count]) => h("li", {}, h("span", {}, `${length} letters: `, h("b", {}, count)))));
    const more = h("li", {}, button("More words", () => ((listed += LISTED), show(tally))));
    fill(missing, game.revealed && [missed.slice(0, listed).map(chip), missed.length > listed && more]);
  }

  return { elements: [score, found, aside, heading, lengths, missing], show, showScore, missing };
}
