// What can be done with any puzzle: paste, share, save, download and compare.
import { caller, inspect, post } from "./api.js";
import { fill, h, toast } from "./dom.js";
import { follow, linkTo, queryOf, replayLink } from "./links.js";
import { duration, sentence } from "./text.js";
import { button, card, field, message, note, row, stack } from "./widgets.js";

const COMPARE_SECONDS = 5;
const SAVE_SECONDS = 20;

export function pasteCard(title, placeholder, onPuzzle, ...help) {
  const box = h("textarea", { rows: 3, placeholder, spellcheck: "false", autocapitalize: "none" });
  const status = message("Reading");
  const read = () => status.work("Reading…", async (signal) => {
    const [query, open] = [queryOf(box.value), (text) => onPuzzle(text, signal)];
    await (query === undefined ? open(box.value) : follow(query, open));
    status.clear();
  });
  box.oninput = status.clear;
  return card(null, field(title, box), help, row(button("Read it", read)), status.element);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function timings({ trials, agree }, { methods, engines }) {
  const omitted = Object.keys(methods).filter((name) => !trials.some(({ engine }) => engine === name));
  const excuse = (name) => note(`${name} is left out, as it ${engines.includes(name) ? "is only for special cases" : "cannot run here"}.`);
  const answer = ({ fate, status, median_seconds }) =>
    fate === "decided" ? [status, duration(median_seconds)] : [{ timeout: "ran out of time", memory: "ran out of memory" }[fate] ?? fate, ""];
  const line = (trial) =>
    h("tr", {}, [[h("b", {}, trial.engine), note(sentence(methods[trial.engine]))], ...answer(trial)].map((cell) => h("td", {}, cell)));
  return [
    h("table", { "aria-label": "Engines compared" },
      h("tr", {}, ["Engine", "Answer", "Time"].map((title) => h("th", { scope: "col" }, title))),
      trials.map(line)),
    omitted.map(excuse),
    !agree && h("p", { role: "alert" }, "The engines disagree. Please report this puzzle."),
    note(`An engine is a way of solving. Each had up to ${COMPARE_SECONDS} seconds. One in Python is slowed by its language too.`),
  ];
}

/**
 * `current()` gives the puzzle and its options. In a game, `own()` gives the player's solution to save,
 * or nothing while there is none. `toSolve`, `toDraw` and `toExport()` add to those requests.
 * `reset()` takes away what was shown for a puzzle that has since changed.
 */
export function toolsCard({ name: kind, methods, engines, picture_format: format }, current, { own, toSolve = {}, toDraw, toExport = () => ({}) } = {}) {
  const call = caller(kind);
  const [status, outcome] = [message("Tools"), stack()];

  function reset() {
    status.clear();
    fill(outcome);
  }

  const tool = (label, doing, action) =>
    button(label, () => status.work(doing, async (signal) => {
      fill(outcome);
      const shown = await action(signal);
      status.clear();
      fill(outcome, shown).querySelector("input")?.select();
    }));

  async function share(signal) {
    const { forms } = await inspect(kind, current().puzzle, { signal });
    const link = linkTo(kind, forms);
    navigator.clipboard?.writeText(link).then(() => toast("The link is copied."), () => {});
    const shown = (label, value) => value && field(label, h("input", { type: "text", readonly: true, value }));
    return [shown("Link to this puzzle", link), shown("The same on puzz.link", forms.url)];
  }

  async function save(what, signal) {
    const { id } = await call("save", { ...current(), ...what }, signal);
    return h("p", { role: "status" }, `Saved as number ${id}. `, h("a", { href: replayLink(id) }, "Replay it"));
  }

  const saveSolvers = (signal) => save({ ...toSolve, time_limit: SAVE_SECONDS }, signal);
  const saveOwn = (signal) =>
    own() ? save(own(), signal) : [
      h("p", { role: "status" }, "You have no solution to save yet. This browser keeps your game as it stands."),
      tool("Save the solver's solution", "Solving…", saveSolvers),
    ];

  const file = (label, verb, more, name) =>
    tool(label, "Making the file…", async (signal) =>
      download(await post(`${kind}/${verb}`, { ...current(), ...more() }, { signal, isFile: true }), name));

  const compare = async (signal) =>
    timings(await call("compare", { ...current(), time_limit: COMPARE_SECONDS }, signal), { methods, engines });

  const element = card("This puzzle",
    row(tool("Share", "Making a link…", share), tool("Save solution", "Saving…", own ? saveOwn : saveSolvers)),
    row(
      file("Picture", "picture", () => ({ format }), `${kind}.${format}`),
      file("Solved picture", "picture", () => ({ format, solved: true, options: { ...current().options, ...toDraw } }), `${kind}-solved.${format}`),
      format !== "svg" && file("SVG", "picture", () => ({ format: "svg" }), `${kind}.svg`),
      file("DIMACS", "export", toExport, `${kind}.cnf`),
      tool("Compare engines", `Timing each engine, for up to ${COMPARE_SECONDS} seconds…`, compare)),
    status.element,
    outcome);
  return { element, reset };
}
