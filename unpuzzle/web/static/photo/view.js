// Reading Train Tracks from a picture: a file, a drop, a paste or the live camera.
import { caller, latestOnly } from "../api.js";
import { attempt, fill } from "../dom.js";
import { recall } from "../storage.js";
import { sentence } from "../text.js";
import { download } from "../tools.js";
import { piecesIn, piecesOf, trackBoard } from "../traintracks/board.js";
import { startGame } from "../traintracks/game.js";
import { button, card, columns, message, note, primary, row, stack, toolbar } from "../widgets.js";
import { dropzone, pictureField, upload } from "./intake.js";
import { live } from "./live.js";
import { cameFrom, keepReading, lastReading, pictureOf, remarksOn } from "./reading.js";

export async function photo(signal) {
  const [screen, readCard, status, nextJob] = [stack(), stack(), message(), latestOnly()];
  const job = () => AbortSignal.any([nextJob(), signal]);
  const trying = (action) => attempt(action, (reason) => status.say("bad", reason));

  async function read(file) {
    const question = job();
    fill(screen, dropzone());
    fill(readCard);
    status.say("busy", "Reading…");
    const reading = await upload("traintracks/read", file, question);
    if (!reading.puzzle) return status.say("bad", remarksOn(reading));
    await keepReading(reading);
    await showLast();
  }

  async function showLast() {
    const [question, reading, draft] = [job(), await lastReading(), recall("traintracks/draft")?.now];
    fill(screen, dropzone());
    status.say("info", "Show the whole grid and its counts.");
    if (!reading) return;
    const puzzle = cameFrom(draft, reading) ? draft : reading.puzzle;
    const isCorrected = JSON.stringify(puzzle) !== JSON.stringify(reading.puzzle);
    const [picture, board] = [await pictureOf(reading), trackBoard(puzzle, { label: "What was read" })];
    const marks = piecesOf(reading.progress ?? []);
    board.show({ pieces: marks });
    fill(screen, picture.element);
    async function correct() {
      if (!cameFrom(recall("traintracks/draft")?.now, reading)) await keepReading(reading);
      location.hash = "traintracks/build";
    }
    function playOn() {
      startGame(puzzle, marks);
      location.hash = "traintracks/play";
    }
    const canPlay = reading.valid || isCorrected;
    fill(readCard, card("What was read", board.element,
      row(canPlay && button("Play on from here", playOn), button("Correct it in the editor", correct))));
    if (!canPlay) return status.say("bad", remarksOn(reading));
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

  trying(showLast);
  return columns(
    card(null, screen, status.element,
      row(pictureField((file) => trying(() => read(file)), signal), primary("Live camera", () => trying(watch)))),
    readCard,
    card("For a good reading",
      note("Lay the page flat, and let the puzzle fill most of the picture. A tilt or a shadow does no harm."),
      note("The picture goes only to the computer that runs solve serve.")),
  );
}
