// Shows the notice of `offline.html` for as long as the server does not answer this page, or refuses it.
import { document } from "./dom.js";

const HTTP_NO_CONTENT = 204;
const HTTP_FORBIDDEN = 403;
const PING_INTERVAL_MS = 2000;

// Only a POST names its origin, so a GET would pass where the page's other requests are refused.
const ping = fetch.bind(globalThis, `ping${location.search}`, { method: "POST" });

async function serverStatus() {
  try {
    const response = await ping();
    const refusal = response.status === HTTP_FORBIDDEN ? await response.text() : "";
    // A proxy still answers when the server has gone, but with another status.
    return { isUp: response.status === HTTP_NO_CONTENT, refusal };
  } catch {
    return { isUp: false, refusal: "" };
  }
}

async function watchServer(notice) {
  const { isUp, refusal } = await serverStatus();
  const refusalLine = notice.querySelector(".refusal");
  // A screen reader would read the notice again each time that its text is set.
  if (refusalLine.textContent !== refusal) refusalLine.textContent = refusal;
  notice.querySelector(".gone").hidden = Boolean(refusal);
  notice.hidden = isUp;
  setTimeout(watchServer, PING_INTERVAL_MS, notice);
}

watchServer(document.querySelector(".offline"));
