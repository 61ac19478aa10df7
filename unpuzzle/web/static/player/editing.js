// From presses and keys to a draft's tokens, by the gestures that its editors have.
import { fill, h, toast } from "../dom.js";
import { checkbox, field, palette, stack } from "../widgets.js";
import { TEXT, WALLS, placeOf, spotOf, still } from "./art.js";
import { pad } from "./pad.js";
import { ARROWS, ahead, distance, nodeNear, sideNear, trail } from "./pointer.js";

const FEW = 3; // So many tokens are gone through by tapping. More get a tool each.

const titleOf = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** As in typing, a digit joins the last one only if the number stays within `most`. */
function numbersIn(word, most) {
  const numbers = [];
  for (const digit of word) {
    const last = numbers.at(-1);
    numbers.push(Number(last) && Number(last + digit) <= most ? numbers.pop() + digit : digit);
  }
  return numbers;
}

export function withTokens(draft, key, changes) {
  const entries = Object.entries({ ...draft.clues[key], ...Object.fromEntries(changes) });
  return { ...draft, clues: { ...draft.clues, [key]: Object.fromEntries(entries.filter(([, token]) => token)) } };
}

/** What Python has not painted, or not yet: tokens as they were typed, and walls that part nothing. */
export function looseItems(draft, shown, lookOf) {
  return shown.editors.flatMap(({ key, gesture, places = [] }) => {
    const tokens = draft.clues[key] ?? {};
    const isLoose = (spot) => gesture === "wall" || shown.unread.includes(key) || shown.clues[key][spot] !== tokens[spot];
    return places.filter((spot) => tokens[spot] && isLoose(spot)).map((spot) => ({
      id: `${key} ${spot} ${tokens[spot]}`,
      spot,
      tone: "loose",
      look: gesture === "wall" ? [[WALLS, "path", { d: spot[0] % 2 ? "M0 -50v100" : "M-50 0h100" }]] : lookOf?.(tokens[spot]) ?? [
        [TEXT, "circle", { r: 34 }],
        [TEXT, "text", { y: 16, "font-size": Math.min(48, 120 / tokens[spot].length) }, tokens[spot]],
      ],
    }));
  });
}

/** `work` has `draft()`, the latest that was `shown()`, `preview(next)`, `commit(next, amend)` and `moveCursor`, and may have `stroke(draft, nodes)`,
 * and a token's `lookOf` and `nameOf`. */
export function editing(shown, work) {
  const onBoard = shown.editors.filter(({ places }) => places).map((editor) => ({ ...editor, at: new Set(editor.places.map(String)) }));
  const icon = (token) => work.lookOf && still({ box: [-50, -50, 100, 100], shapes: work.lookOf(token) });
  const tools = onBoard.flatMap((editor) => (editor.tokens?.length > FEW
    ? editor.tokens.map((token, index) => ({ ...editor, tokens: [token], title: work.nameOf?.(token) ?? editor.names?.[index] ?? token, icon: icon(token) }))
    : [{ ...editor, title: titleOf(editor.key) }]));
  const chooser = palette("What to place", { ...tools.map(({ title, icon }) => [title, icon]), move: ["Move"] });
  const keys = stack();
  const tokenAt = ({ key }, spot) => work.draft().clues[key]?.[spot] ?? "";
  let [picked, tool, cursor, typed] = [tools[0], tools[0], tools[0]?.places[0], null];

  function showCursor(follows) {
    const words = cursor && `${placeOf(cursor, shown)}: ${tokenAt(tool, cursor) || "no clue"}`;
    work.moveCursor(cursor, { isChosen: tool?.gesture === "type", words, follows });
  }

  /** Whatever is typed next replaces what is there. */
  const goTo = (spot, follows) => (([cursor, typed] = [spot ?? cursor, null]), showCursor(follows));
  const onward = (step) => goTo(tool.places[tool.places.findIndex((spot) => `${spot}` === `${cursor}`) + step], true);

  function take(next) {
    if (keys.dataset.keys !== (keys.dataset.keys = next.keys ?? "")) fill(keys, next.keys && pad([...next.keys], type, erase));
    tool = next;
    goTo(tool.at.has(`${cursor}`) ? cursor : tool.places[0]);
  }

  /** A room has one clue, in whichever of its cells it was typed. */
  function write(spot, token, amend) {
    const { groups = [] } = work.shown().editors.find(({ key }) => key === tool.key);
    const mates = groups.find((group) => group.some((each) => `${each}` === `${spot}`)) ?? [];
    work.commit(withTokens(work.draft(), tool.key, [...mates.map((mate) => [mate, ""]), [spot, token]]), amend);
  }

  function type(character) {
    if (typed && Number(typed + character) > tool.most) onward(1);
    const [spot, isMore] = [cursor, Boolean(typed)];
    typed = (typed ?? "") + character;
    write(spot, typed, isMore);
    if (typed * 10 > tool.most || (tool.most && !Number(typed))) onward(1);
  }

  /** A line of numbers is spread from the cursor on, as one step to undo. */
  function paste(text) {
    if (!tool?.most) return toast("Tap where the first number goes, and paste again.");
    const words = text.normalize("NFKC").split(/[\s,;|]+/);
    if (words.some((word) => /[^\d?]/.test(word))) return toast("Only numbers and ? can be pasted on the board. A whole puzzle has its own box.");
    const numbers = words.flatMap((word) => numbersIn(word, tool.most));
    const places = tool.places.slice(tool.places.findIndex((spot) => `${spot}` === `${cursor}`));
    if (numbers.length > places.length) return toast(`That is ${numbers.length} numbers, and from here there is room for ${places.length}.`);
    numbers.forEach((number, index) => write(places[index], number, index > 0));
    goTo(places[numbers.length] ?? places.at(-1), true);
  }

  function erase() {
    if (tool.most && !tokenAt(tool, cursor)) onward(-1);
    typed = typed?.slice(0, -1) || null;
    write(cursor, typed);
  }

  function cycle(spot, isOther) {
    const ring = ["", ...tool.tokens];
    const index = Math.max(0, ring.indexOf(tokenAt(tool, spot)));
    work.commit(withTokens(work.draft(), tool.key, [[spot, ring.at((index + (isOther ? -1 : 1)) % ring.length)]]));
  }

  function walled({ key, at, tokens: [wall] }, sides) {
    const own = sides.filter((side) => at.has(`${side}`));
    const lifts = own.every((side) => tokenAt({ key }, side));
    return withTokens(work.draft(), key, own.map((side) => [side, lifts ? "" : wall]));
  }

  /** A list of clues reaches far into the margin, so a press anywhere there counts. */
  function placeNear({ at }, point) {
    const near = [point.map(Math.round), nodeNear(point, 1), nodeNear(point, 0), sideNear(point)];
    const margin = near[1].map((each, axis) => Math.max(-1, Math.min(each, 2 * [shown.height, shown.width][axis] + 1)));
    return [...near, margin].find((spot) => at.has(`${spot}`) && (spot === margin || distance(spot, point) < 1.42));
  }

  /** Where the tool that was picked has no place, the first that has one stands in. */
  function tap(point, isOther) {
    const [before, fitting] = [picked, [picked, ...tools].find((each) => each.at.has(`${nodeNear(point, 1)}`))];
    const isInside = point[0] > 0 && point[1] > 0 && point[0] < 2 * shown.height && point[1] < 2 * shown.width;
    chooser.choose(tools.indexOf((isInside && placeNear(picked, point) ? picked : fitting) ?? picked));
    picked = before;
    const spot = placeNear(tool, point);
    goTo(spot);
    if (spot && tool.gesture !== "type") cycle(spot, isOther);
  }

  function press(start, isOther) {
    if (chooser.tool() === "move" || !tool) return null;
    const walls = [tool, ...tools].find(({ gesture }) => gesture === "wall");
    const path = trail(start, walls ? 0 : 1);
    const dragged = () => (walls ? walled(walls, path.sides()) : (work.stroke?.(work.draft(), path.nodes) ?? work.draft()));
    let hasMoved = false;
    return {
      move: (point) => path.reach(point) && (hasMoved = true) && work.preview(dragged()),
      end: () => (hasMoved ? work.commit(dragged()) : tap(start, isOther)),
      cancel: () => work.preview(work.draft()),
    };
  }

  function key({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey || !tool) return false;
    if (key in ARROWS) goTo(ahead(cursor, ARROWS[key], tool.places), true);
    else if (key === "Delete" || key === "Backspace") erase();
    else if (tool.gesture === "type" && key.length === 1 && (key !== " " || tool.keys.includes(key))) type(key);
    else if (key !== " " && key !== "Enter") return false;
    else if (tool.gesture === "type") onward(1);
    else cycle(cursor);
    return true;
  }

  const fields = shown.editors.filter(({ places }) => !places).flatMap(({ key, tokens, labels = [key] }) => labels.map((label, index) => {
    const set = (token) => work.commit(withTokens(work.draft(), key, [[[0, index], token]]));
    const box = tokens.length ? checkbox(titleOf(label), false, () => set(tokens[Number(box.isChecked())]))
      : { element: field(titleOf(label), h("input", { type: "text", onchange: ({ target }) => set(target.value.trim()) })) };
    const input = box.element.querySelector("input");
    const show = () => Object.assign(input, tokens.length ? { checked: tokenAt({ key }, [0, index]) === tokens[1] } : { value: tokenAt({ key }, [0, index]) });
    return { element: box.element, show };
  }));

  chooser.element.onclick = ({ target }) => target.matches("input") && tools[chooser.tool()] && take((picked = tools[chooser.tool()]));
  if (tool) take(tool);
  return {
    press, key, keys, paste,
    tools: chooser.element,
    fields: fields.map(({ element }) => element),
    refresh: () => (fields.forEach(({ show }) => show()), showCursor()),
  };
}

/** The clues of a draft that still have a place on a `blank` one of another size. Walls that come with a size are its own. */
export function resized(draft, blank) {
  const kept = ({ key, gesture, places }) => {
    if (!places) return [key, draft.clues[key] ?? blank.clues[key]];
    const at = new Set(gesture === "wall" && Object.keys(blank.clues[key]).length ? [] : places.map(String));
    const moved = (spot) => `${spotOf(spot).map((each, axis) => {
      const side = ["height", "width"][axis];
      return each > 2 * draft[side] ? each + 2 * (blank[side] - draft[side]) : each < 2 * blank[side] + 1 ? each : NaN;
    })}`;
    const entries = Object.entries(draft.clues[key] ?? {}).map(([spot, token]) => [moved(spot), token]);
    return [key, { ...blank.clues[key], ...Object.fromEntries(entries.filter(([spot]) => at.has(spot))) }];
  };
  return { width: blank.width, height: blank.height, clues: Object.fromEntries(blank.editors.map(kept)) };
}
