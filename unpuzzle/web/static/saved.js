// The results in the database, and their replay. A replay leaves any game in progress alone.
import { get, latestOnly, request } from "./api.js";
import { fill, h } from "./dom.js";
import { stepper } from "./stepper.js";
import { sentence } from "./text.js";
import { button, card, field, note, range, select, stack } from "./widgets.js";

export const savedSection = (games) => ({ title: "Saved", modes: { Saved: (signal) => view(games, signal) } });

async function view(games, signal) {
  const list = h("ul", { class: "entries" });
  const screen = card(null, note("Choose a result to replay it here."));
  const nextReplay = latestOnly();
  signal.addEventListener("abort", nextReplay);

  async function replay({ id, kind, name }) {
    const { puzzle, result, steps } = await get(`history/${id}`);
    const player = stack();
    function play(variant) {
      const { element, show } = games[kind].replay(puzzle, steps[variant] ?? []);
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

  async function remove({ id, name }) {
    if (!confirm(`Delete ${name}?`)) return;
    await request(`history/${id}`, { method: "DELETE" });
    await refresh();
  }

  const item = (entry) =>
    h("li", {},
      h("div", {},
        h("p", {}, entry.name),
        note(`${entry.id} · ${games[entry.kind]?.title ?? entry.kind} · ${entry.status} by ${entry.engine}`)),
      entry.kind in games && button("Replay", () => replay(entry), { "aria-label": `Replay ${entry.name}` }),
      button("Delete", () => remove(entry), { "aria-label": `Delete ${entry.name}` }));

  async function refresh() {
    const entries = (await get("history")).reverse();
    const empty = h("li", {}, note("Nothing is saved yet. Use Save solution in a game, or solve --save."));
    fill(list, entries.length ? entries.map(item) : empty);
  }

  await refresh();
  return h("div", { class: "columns even" }, screen, card("Results", list));
}
