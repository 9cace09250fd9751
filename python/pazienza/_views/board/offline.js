// Shows the notice of `offline.html` for as long as the server does not answer.
import { document } from "./dom.js";

const HTTP_NO_CONTENT = 204;
const PING_INTERVAL_MS = 2000;

const ping = fetch.bind(globalThis, `ping${location.search}`);

async function watchServer(notice) {
  // A proxy, or a later run of pazienza on the same port, answers with another status.
  const response = await ping().catch(() => null);
  notice.hidden = response?.status === HTTP_NO_CONTENT;
  setTimeout(watchServer, PING_INTERVAL_MS, notice);
}

watchServer(document.querySelector(".offline"));
