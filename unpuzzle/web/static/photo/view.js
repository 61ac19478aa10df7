// Reading Train Tracks from a picture: a file, a drop, a paste or the live camera.
import { caller, latestOnly } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { recall } from "../storage.js";
import { sentence } from "../text.js";
import { download } from "../tools.js";
import { piecesIn, trackBoard } from "../traintracks/board.js";
import { button, card, columns, field, message, note, primary, row, stack, toolbar } from "../widgets.js";
import { live } from "./live.js";
import { cameFrom, keepReading, lastReading, pictureOf, remarksOn, upload } from "./reading.js";

export async function photo(signal) {
  const [screen, readCard, status, nextJob] = [stack(), stack(), message(), latestOnly()];
  const job = () => AbortSignal.any([nextJob(), signal]);
  const trying = (action) => attempt(action, (reason) => status.say("bad", reason));
  const empty = () => h("p", { class: "dropzone" }, "Drop or paste a picture of a puzzle here.");

  async function read(file) {
    const question = job();
    fill(screen, empty());
    fill(readCard);
    status.say("busy", "Reading…");
    const reading = await upload("read", file, question);
    if (!reading.puzzle) return status.say("bad", remarksOn(reading));
    await keepReading(reading);
    await showLast();
  }

  async function showLast() {
    const [question, reading, draft] = [job(), await lastReading(), recall("traintracks/draft")?.now];
    fill(screen, empty());
    status.say("info", "Show the whole grid and its counts.");
    if (!reading) return;
    const puzzle = cameFrom(draft, reading) ? draft : reading.puzzle;
    const isCorrected = JSON.stringify(puzzle) !== JSON.stringify(reading.puzzle);
    const [picture, board] = [await pictureOf(reading), trackBoard(puzzle, { label: "What was read" })];
    board.show({});
    fill(screen, picture.element);
    async function correct() {
      if (!cameFrom(recall("traintracks/draft")?.now, reading)) await keepReading(reading);
      location.hash = "traintracks/build";
    }
    fill(readCard, card("What was read", board.element, button("Correct it in the editor", correct)));
    if (!reading.valid && !isCorrected) return status.say("bad", remarksOn(reading));
    const inspection = await caller("traintracks")("inspect", { puzzle }, question);
    const { solution, reason } = inspection.valid ? await caller("traintracks")("solve", { puzzle }, question) : inspection;
    if (!solution) return status.say("bad", sentence(reason));
    picture.show(piecesIn(solution));
    const remarks = isCorrected ? "" : remarksOn(reading);
    status.say(remarks ? "doubt" : "good", `Solved. ${remarks}`);
    screen.append(toolbar(button("Download", () => picture.element.toBlob((blob) => download(blob, "solved.png")))));
  }

  async function watch() {
    fill(readCard);
    fill(screen, await live(status, job()), toolbar(button("Stop the camera", showLast)));
    screen.scrollIntoView({ block: "nearest" });
  }

  function take(event, files) {
    event.preventDefault();
    if (files.length) trying(() => read(files[0]));
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer.files), { signal });
  addEventListener("paste", (event) => take(event, event.clipboardData.files), { signal });
  const chooser = h("input", { type: "file", accept: "image/*,.heic,.heif" });
  chooser.onchange = (event) => take(event, chooser.files);

  trying(showLast);
  return columns(
    card(null, screen, status.element,
      row(field("Take or choose a picture", chooser), primary("Live camera", () => trying(watch)))),
    readCard,
    card("For a good reading",
      note("Lay the page flat, and let the puzzle fill most of the picture. A tilt or a shadow does no harm."),
      note("The picture goes only to the computer that runs solve serve.")),
  );
}
