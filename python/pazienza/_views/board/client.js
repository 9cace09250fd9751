// Talking to the server, which holds the game. `_play/browser/protocol.py` lists the requests and replies.

const HTTP_CONFLICT = 409;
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
    if (response.status === HTTP_CONFLICT) return { kind: "Stale" };
    return { kind: "Refusal", message: text };
  } catch {
    return { kind: "Refusal", message: SERVER_GONE };
  }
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
