// The results in the database, and their replay. A replay leaves any game in progress alone.
import { request, upload } from "./api.js";
import { fill, h } from "./dom.js";
import { replayLink } from "./links.js";
import { stepper } from "./stepper.js";
import { plural, sentence, when } from "./text.js";
import { download } from "./tools.js";
import { button, card, field, fileField, message, note, range, select, stack } from "./widgets.js";
import { latestOnly } from "./work.js";

export const savedSection = (games) => ({ title: "Saved", modes: { Saved: () => view(games) } });

async function view(games) {
  const list = h("ul", { class: "entries" });
  const screen = card(null);
  const [status, transfer, nextReplay] = [message(), message("Export and import"), latestOnly()];
  let replayed;

  /** The list may be long, and its buttons far from the message. */
  const task = (doing, action) => () =>
    status.work(doing, (signal) => action(signal).then(status.clear)).then(() => status.element.scrollIntoView({ block: "nearest" }));

  function closeReplay() {
    replayed = null;
    nextReplay();
    fill(screen, note("Choose a result to replay it here."));
  }

  async function replay({ id, kind, name }, signal) {
    const { puzzle, layout, result, steps } = await request(`history/${id}`, { signal });
    const player = stack();
    replayed = id;
    function play(variant) {
      const { element, show } = games[kind].replay(puzzle, steps[variant] ?? [], layout);
      const caption = h("p", { class: "note" });
      const last = steps[variant]?.length ?? 0;
      const showing = (frame) => (caption.textContent = `${frame} of ${last}. ${show(frame)}`);
      const controls = stepper({ last, show: showing, signal: nextReplay(), interval: 350, playing: last > 0 });
      fill(player, element, last ? [controls, caption] : note(sentence(result.reason ?? "it has no steps")));
    }
    const variants = select(range(1, steps.length), 1, () => play(variants.value - 1));
    fill(screen, h("h2", { tabindex: -1 }, name), steps.length > 1 && field("Variant", variants), player);
    play(0);
    screen.firstChild.focus();
  }

  async function remove({ id }) {
    await request(`history/${id}`, { method: "DELETE" });
    if (id === replayed) closeReplay();
    await refresh();
  }

  function item(entry) {
    const [replayIt, removeIt] = [task("Opening…", (signal) => replay(entry, signal)), task("Deleting…", () => remove(entry))];
    return h("li", {},
      h("div", {},
        h("p", {}, entry.name),
        note(`${entry.id} · ${games[entry.kind]?.title ?? entry.kind} · ${entry.status} by ${entry.engine}`),
        h("time", { class: "note", datetime: entry.saved_at }, when(entry.saved_at))),
      entry.kind in games && button("Replay", replayIt, { "aria-label": `Replay ${entry.name}` }),
      button("Delete", () => confirm(`Delete ${entry.name}?`) && removeIt(), { "aria-label": `Delete ${entry.name}` }));
  }

  async function refresh() {
    const entries = (await request("history")).reverse();
    const empty = h("li", {}, note("Nothing is saved yet. Use Save solution in a game."));
    fill(list, entries.length ? entries.map(item) : empty);
    return entries;
  }

  const exportAll = () => transfer.work("Exporting…", async (signal) => {
    download(await request("history/export", { signal, isFile: true }), "unpuzzle-saved.jsonl");
    transfer.clear();
  });

  const importAll = (file) => transfer.work("Importing…", async (signal) => {
    const { imported, new: added, notes } = await upload("history/import", file, signal);
    await refresh();
    const known = new Set(imported).size - added.length;
    const counts = `Imported ${plural(added.length, "result")}.${known ? ` ${known} ${known > 1 ? "were" : "was"} here already.` : ""}`;
    transfer.say(notes.length ? "doubt" : "good", [counts, ...notes.map(sentence)].join("\n"));
  }).then(() => transfer.element.scrollIntoView({ block: "nearest" }));

  closeReplay();
  const wanted = (await refresh()).find(({ id, kind }) => location.hash === replayLink(id) && kind in games);
  if (wanted) task("Opening…", (signal) => replay(wanted, signal))();
  return h("div", { class: "columns even" }, stack(status.element, screen),
    stack(
      card("Results", list),
      card("Take them elsewhere",
        note("The file suits another browser, and solve history import."),
        button("Export", exportAll),
        fileField("Import results", null, importAll),
        transfer.element)));
}
