// Files that the player hands to the start screen.
import { document } from "./dom.js";

/** Calls `take` with a file that is dropped anywhere on the page. */
export function takeDroppedFiles(take) {
  const showTarget = (isShown) => document.body.classList.toggle("dragging", isShown);
  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  };
  document.ondragleave = () => showTarget(false);
  document.ondrop = (event) => {
    showTarget(false);
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault(); // The browser would leave the page to show the file.
    take(file);
  };
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
