// Reading Train Tracks from a picture: a file, a drop, a paste or the live camera.
import { caller, upload } from "../api.js";
import { fill, go } from "../dom.js";
import { sentence } from "../text.js";
import { download } from "../tools.js";
import { drafts, isAsItCame, keepsItsSize, marksOn, playDraft } from "../traintracks/drafts.js";
import { trackPicture } from "../traintracks/picture.js";
import { piecesIn } from "../traintracks/pieces.js";
import { button, card, columns, message, note, primary, row, stack, toolbar } from "../widgets.js";
import { dropzone, pictureField } from "./intake.js";
import { live } from "./live.js";
import { keepReading, lastPhotographed, pictureOf, readingOf, remarksOn, verdictOn } from "./reading.js";

const call = caller("traintracks");

export function photo(signal) {
  const [screen, readCard, status] = [stack(dropzone()), stack(), message()];

  const read = (file) => status.work("Reading…", async (job) => {
    fill(screen, dropzone());
    fill(readCard);
    const reading = await upload("traintracks/read", file, job);
    if (!reading.puzzle) return status.say("bad", remarksOn(reading));
    await keepReading(reading);
    await show(job);
  });

  async function show(job) {
    const entry = lastPhotographed();
    const reading = await readingOf(entry);
    const picture = reading && (await pictureOf(reading));
    job.throwIfAborted();
    fill(screen, picture?.element ?? dropzone());
    if (!picture) return status.say("info", "Show the whole grid and its counts.");

    const [puzzle, isAsRead] = [entry.states.now, isAsItCame(entry)];
    const canPlay = reading.valid || !isAsRead;
    const correct = () => (drafts.open(lastPhotographed() ?? entry), go("traintracks/build"));
    fill(readCard, card(isAsRead ? "What was read" : "As you corrected it",
      trackPicture(puzzle, "What was read", marksOn(entry)).element,
      row(canPlay && button("Play on from here", () => playDraft(entry).then(() => go("traintracks/play"))), button("Correct it in the editor", correct))));
    if (!canPlay) return status.say("bad", remarksOn(reading));
    const inspection = await call("inspect", { puzzle }, job);
    if (!inspection.valid) return status.say("bad", sentence(inspection.reason));
    const result = await call("solve", { puzzle, options: { unique: true } }, job);
    const fits = keepsItsSize(entry);
    status.say(...verdictOn(result, isAsRead ? remarksOn(reading) : fits ? "" : "Its size was changed, so the track is not drawn on the picture."));
    if (!result.solution || !fits) return;
    picture.show(piecesIn(result.solution));
    screen.append(toolbar(button("Download", () => picture.element.toBlob((blob) => download(blob, "solved.png")))));
  }

  const showLast = () => status.work("Solving…", show);

  function watch() {
    fill(readCard);
    status.work("Starting the camera…", (job) =>
      live(status, job, (shown) => fill(screen, shown, toolbar(button("Stop the camera", showLast))).scrollIntoView({ block: "nearest" })));
  }

  showLast();
  return columns(
    card(null, screen, status.element, row(pictureField(read, signal), primary("Live camera", watch))),
    readCard,
    card("For a good reading",
      note("Lay the page flat, and let the puzzle fill most of the picture. A tilt or a shadow does no harm."),
      note("The picture goes only to the computer that runs solve serve.")),
  );
}
