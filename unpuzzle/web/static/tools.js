// What can be done with any puzzle: paste, share, save, download and compare.
import { caller, inspect, post } from "./api.js";
import { attempt, fill, h, toast } from "./dom.js";
import { duration } from "./text.js";
import { button, card, field, message, note, row, stack } from "./widgets.js";

const COMPARE_SECONDS = 5;

/** The first form that fits on a line. */
export const shortest = (forms) => forms.times ?? forms.tatham ?? forms.line ?? forms.json;

/** The puzzle in a link that Share made. */
const linked = (text) => new URLSearchParams(text.match(/^\s*http\S+#\S+\?(\S+)\s*$/)?.[1]).get("puzzle");

export function pasteCard(title, placeholder, onPuzzle) {
  const box = h("textarea", { rows: 3, placeholder, spellcheck: "false", autocapitalize: "none" });
  const status = message("Reading");
  async function read() {
    status.element.hidden = true;
    await attempt(() => onPuzzle(linked(box.value) ?? box.value), (reason) => {
      status.element.hidden = false;
      status.say("bad", reason);
    });
  }
  status.element.hidden = true;
  box.oninput = () => (status.element.hidden = true);
  return card(null, field(title, box), row(button("Read it", read)), status.element);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `current()` gives the puzzle and its options. `toSave()` and `toExport()` may add to them. */
export function toolsCard(kind, current, { toSave = () => ({}), toExport = () => ({}) } = {}) {
  const call = caller(kind);
  const outcome = stack();

  async function share() {
    const { forms } = await inspect(kind, current().puzzle);
    const link = `${location.origin}/#${kind}?${new URLSearchParams({ puzzle: shortest(forms) })}`;
    const box = h("input", { type: "text", readonly: true, value: link });
    fill(outcome, field("Link to this puzzle", box));
    box.select();
    await navigator.clipboard?.writeText(link).then(() => toast("The link is copied."), () => {});
  }

  async function save() {
    const { id } = await call("save", { ...current(), ...toSave() });
    fill(outcome, h("p", { role: "status" }, `Saved as number ${id}. `, h("a", { href: "#saved" }, "Replay it")));
  }

  const fetching = (verb, more, name) => async () =>
    download(await (await post(`${kind}/${verb}`, { ...current(), ...more() })).blob(), name);

  async function compare() {
    fill(outcome, note(`Timing each engine, for up to ${COMPARE_SECONDS} seconds…`));
    const comparing = call("compare", { ...current(), time_limit: COMPARE_SECONDS });
    const { trials, agree, notes } = await comparing.finally(() => fill(outcome));
    const cells = (trial) => [
      trial.engine,
      trial.fate === "decided" ? trial.status : trial.fate,
      trial.fate === "decided" ? duration(trial.median_seconds) : trial.fate === "timeout" ? `> ${COMPARE_SECONDS} s` : "",
    ];
    fill(outcome,
      h("table", { "aria-label": "Engines compared" },
        h("tr", {}, ["Engine", "Answer", "Time"].map((title) => h("th", { scope: "col" }, title))),
        trials.map((trial) => h("tr", {}, cells(trial).map((cell) => h("td", {}, cell))))),
      !agree && h("p", { role: "alert" }, "The engines disagree. Please report this puzzle."),
      note(notes[0]));
  }

  return card("This puzzle",
    row(button("Share", share), button("Save solution", save)),
    row(
      button("Picture", fetching("picture", () => ({ format: "png" }), `${kind}.png`)),
      button("Solved picture", fetching("picture", () => ({ format: "png", solved: true }), `${kind}-solved.png`)),
      button("DIMACS", fetching("export", toExport, `${kind}.cnf`)),
      button("Compare engines", compare)),
    outcome);
}
