// The keys that press the buttons of live play. A button lists its own in `aria-keyshortcuts`.
import { isTaken } from "./dom.js";

export function pressShortcut(root, event) {
  if (!/^[a-z]$/i.test(event.key) || event.altKey || isTaken(event)) return;
  // A Mac has Command where other keyboards have Control.
  const modifiers = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}` : "";
  const button = root.querySelector(`[aria-keyshortcuts~="${modifiers}${event.key}" i]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}
