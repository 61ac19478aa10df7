// The camera's view with the solved track on the page. The puzzle is read once. After that the
// browser follows it, and the server only says now and then where the grid is.
import { caller, upload } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../text.js";
import { piecesIn } from "../traintracks/pieces.js";
import { note } from "../widgets.js";
import { Refusal, pause } from "../work.js";
import { inPixels } from "./canvas.js";
import { drawTrack, outlineOf } from "./overlay.js";
import { between, project } from "./perspective.js";
import { keepReading, remarksOn, verdictOn } from "./reading.js";
import { frameOf, tracker } from "./tracker.js";

const TRACKING_SCALE = 480; // Pixels on the longer side.
const MOST_MISSED = 40;
const CHECK_EVERY = 1500; // Milliseconds, as are the next two.
const RETRY_AFTER = 100;
const FORGET_AFTER = 2500; // Then it may be another puzzle, so it is read again.

const apart = (a, b) => Math.max(...a.map(([x, y], index) => Math.hypot(x - b[index][0], y - b[index][1])));

async function openCamera(signal) {
  if (!navigator.mediaDevices) throw new Refusal("The live camera needs HTTPS, which solve serve gives without --no-tls. You can still take a picture.");
  const wanted = { video: { facingMode: "environment", width: { ideal: 1280 } } };
  const stream = await navigator.mediaDevices.getUserMedia(wanted).catch((error) => {
    throw new Refusal(sentence(`the camera cannot be used: ${error.message}`));
  });
  const close = () => stream.getTracks().forEach((track) => track.stop());
  signal.addEventListener("abort", close);
  return { video: Object.assign(h("video", { playsinline: true }), { srcObject: stream, muted: true }), close };
}

/** Gives `onView` what to show, and runs until `signal` aborts or something fails. */
export async function live(status, signal, onView) {
  const { video, close } = await openCamera(signal);
  const [canvas, rate] = [h("canvas", { class: "photo", role: "img", "aria-label": "Camera" }), note("")];
  const small = h("canvas").getContext("2d", { willReadFrequently: true });
  /** Once read: the grid as first seen, its track, and its corners now, or null while it is lost. */
  let page = null;
  /** Some of the frames since the last snapshot, to catch up through when the server answers. */
  let missed = [];
  const shownAt = [];

  function draw() {
    if (signal.aborted) return;
    const scale = TRACKING_SCALE / Math.max(video.videoWidth, video.videoHeight);
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
      [small.canvas.width, small.canvas.height] = [canvas.width * scale, canvas.height * scale];
    }
    canvas.getContext("2d").drawImage(video, 0, 0);
    small.imageSmoothingQuality = "medium";
    small.drawImage(canvas, 0, 0, small.canvas.width, small.canvas.height);
    const frame = frameOf(small.getImageData(0, 0, small.canvas.width, small.canvas.height));
    if (missed.push(frame) > MOST_MISSED) missed = missed.filter((_, index) => index % 2);
    if (page) follow(frame, 1 / scale);
    const now = performance.now();
    shownAt.push(now);
    while (shownAt[0] < now - 1000) shownAt.shift();
    rate.textContent = `${shownAt.length} frames a second`;
    video.requestVideoFrameCallback(draw);
  }

  function follow(frame, zoom) {
    page.corners = page.follow(frame, page.last);
    canvas.ariaLabel = page.corners ? "Camera, with the solution drawn on the puzzle" : "Camera";
    if (!page.corners) return;
    [page.last, page.seenAt] = [page.corners, performance.now()];
    const motion = between(outlineOf(page.crossings), page.corners.map((point) => point.map((v) => v * zoom)));
    drawTrack(canvas.getContext("2d"), page.crossings.map((line) => line.map((point) => project(motion, ...point))), page.pieces);
  }

  /** The video as it is now, without the track. */
  function snapshot() {
    missed = [];
    const still = h("canvas", { width: canvas.width, height: canvas.height });
    still.getContext("2d").drawImage(video, 0, 0);
    small.drawImage(still, 0, 0, small.canvas.width, small.canvas.height);
    const pixels = small.getImageData(0, 0, small.canvas.width, small.canvas.height);
    return [frameOf(pixels), new Promise((resolve) => still.toBlob(resolve, "image/jpeg", 0.85))];
  }

  function catchUpFrom(corners) {
    page.last = missed.reduce((near, frame) => page.follow(frame, near) ?? near, corners);
  }

  async function read() {
    const [first, jpeg] = snapshot();
    const reading = await upload("traintracks/read", await jpeg, signal);
    if (!reading.valid) return status.say("busy", reading.puzzle ? "Hold still, and move a little closer." : "Looking for a puzzle…");
    const result = await caller("traintracks")("solve", { puzzle: reading.puzzle, options: { unique: true } }, signal);
    if (!result.solution) return status.say("doubt", sentence(result.reason));
    await keepReading(reading);
    const crossings = inPixels(reading.crossings, small.canvas);
    page = { crossings, pieces: piecesIn(result.solution), follow: tracker(first, outlineOf(crossings)), seenAt: performance.now() };
    catchUpFrom(outlineOf(crossings));
    status.say(...verdictOn(result, remarksOn(reading)));
  }

  /** Finds the grid when it is lost, and mends a slip by a whole cell. */
  async function relocate() {
    const [[still, jpeg], then] = [snapshot(), page.corners];
    const { grids } = await upload("traintracks/locate", await jpeg, signal);
    const [rows, cols] = [page.crossings.length, page.crossings[0].length];
    const found = grids
      .filter((grid) => grid.length === rows && grid[0].length === cols)
      .map((grid) => page.follow(still, outlineOf(inPixels(grid, small.canvas))))
      .find(Boolean);
    if (!found || (then && page.corners && apart(found, then) < apart([found[0]], [found[1]]) / cols / 2)) return;
    catchUpFrom(found);
  }

  try {
    signal.throwIfAborted();
    await video.play();
    status.say("busy", "Looking for a puzzle…");
    draw();
    onView([canvas, rate]);
    for (;;) {
      if (page && performance.now() - page.seenAt > FORGET_AFTER) page = null;
      await (page ? relocate() : read());
      const since = performance.now();
      do await pause(RETRY_AFTER, signal);
      while (page?.corners && performance.now() - since < CHECK_EVERY);
    }
  } finally {
    close();
  }
}
