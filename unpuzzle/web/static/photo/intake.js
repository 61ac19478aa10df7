// Taking a picture in, by choosing, dropping or pasting it.
import { mayReadPhotos } from "../backend.js";
import { h } from "../dom.js";
import { card, fileField, note } from "../widgets.js";

export const dropzone = () => h("p", { class: "dropzone" }, "Drop or paste a picture of a puzzle here.");

const howToGetPhotos = () => card("Photos cannot be read yet",
  h("p", {}, "That takes Unpuzzle's extra for photos. In its folder, run:"),
  h("code", { class: "code" }, 'pip install ".[photo]"\nsolve serve'),
  note("Meanwhile, you can type the puzzle in."));

/** The Photo mode, where there can be one. */
export const photoMode = (view) => mayReadPhotos && { Photo: (signal, about) => (about.reads_photos ? view(signal) : howToGetPhotos()) };

/** The control for choosing a file. Until `signal` aborts, the whole page takes drops and pastes. */
export function pictureField(onFile, signal) {
  function take(event, [file]) {
    if (!file) return;
    event.preventDefault();
    onFile(file);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer.files), { signal });
  addEventListener("paste", (event) => take(event, event.clipboardData.files), { signal });
  return fileField("Take or choose a picture", "image/*,.heic,.heif", onFile);
}
