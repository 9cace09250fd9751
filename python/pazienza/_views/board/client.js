// Talking to the server, which holds the game. `_play/browser/protocol.py` lists the requests and replies.

const HTTP_CONFLICT = 409;
const HTTP_GONE = 410;
const SERVER_GONE = "pazienza is not answering.";

/**
 * Sends a request that is meant for this `version` of the game, and gives the server's reply. It never
 * throws. A failure gives a reply of the kind "Stale" if the game has changed since, or else "Refusal".
 * That is also the kind if no answer came, and the request may then have taken effect.
 */
export async function post(request, version) {
  const body = JSON.stringify({ ...request, version });
  try {
    // The page's own address has the token that the server asks for.
    const response = await fetch(location.href, { method: "POST", body });
    const text = await response.text();
    if (response.ok) return JSON.parse(text);
    // Another tab has started a new game, which needs a page of its own.
    if (response.status === HTTP_GONE) openBoard();
    if (response.status === HTTP_CONFLICT) return { kind: "Stale" };
    return { kind: "Refusal", message: text };
  } catch {
    return { kind: "Refusal", message: SERVER_GONE };
  }
}

export const openBoard = () => openPage("./");
export const openStartScreen = () => openPage("start");

/** The path is relative, because a proxy may serve the pages under a path of its own. */
function openPage(path) {
  const token = new URLSearchParams(location.search).get("token");
  location.assign(`${path}?token=${token}`);
}

/** Runs asynchronous tasks one after another. */
export class TaskQueue {
  #last = Promise.resolve();

  /** Gives a promise of the task's result. The task runs even if an earlier one has failed. */
  add(task) {
    this.#last = this.#last.then(task, task);
    return this.#last;
  }

  /** A promise that resolves once every task added so far has ended, even if one has failed. */
  drained() {
    return this.#last.catch(() => {});
  }
}
