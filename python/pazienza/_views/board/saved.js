// Shows the games that a page or a notebook holds. A notebook runs this once for each.
import { document } from "./dom.js";
import { Viewer } from "./viewer.js";

for (const fallback of document.querySelectorAll(".pazienza-board > .without-script")) {
  const root = fallback.parentElement;
  fallback.remove();
  new Viewer(root).load(JSON.parse(root.querySelector('[type="application/json"]').textContent), 0);
}
