// The start screen. The server has written the games and the files into the page, so this only sends the
// player's choice. `_play/browser/start_protocol.py` lists the requests and replies.
import { openBoard, post } from "./client.js";
import { document, element } from "./dom.js";
import { base64Of, takeDroppedFiles } from "./upload.js";

class StartScreen {
  #root;
  /** The promise of the newest request of each sort. The reply to an older one is dropped. */
  #starting = null;
  #askingForRules = null;

  constructor(root) {
    this.#root = root;
    this.#bindChoices();
    this.#bindFiles();
    this.#part("[name=stop]").onclick = () => this.#stop();
    this.#part("[name=close]").onclick = () => this.#say("");
    this.#part("[name=back]")?.addEventListener("click", () => this.#stop().then(openBoard));
    // Going back in the browser can restore the page as it was left, with an old list of saved games.
    globalThis.onpageshow = (event) => {
      if (event.persisted) location.reload();
    };
    this.#showChosenGame();
  }

  #part(selector) {
    return this.#root.querySelector(selector);
  }

  #bindChoices() {
    this.#root.onsubmit = (event) => event.preventDefault();
    this.#part(".games").onchange = () => this.#showChosenGame();
    for (const form of this.#root.querySelectorAll(".options")) form.onchange = () => this.#showRules();
    this.#part(".puzzle").onsubmit = ({ target, submitter }) => {
      const request = { kind: "DealPuzzle", level: target.level.value, daily: submitter?.name === "daily" };
      this.#startChosenGame(request, "Looking for a deal");
    };
    this.#part(".seed").onsubmit = ({ target }) => {
      this.#startChosenGame({ kind: "DealSeed", seed: target.seed.value }, "Dealing");
    };
    this.#part("[name=real]").onclick = () => this.#startChosenGame({ kind: "EnterTable" }, "Opening");
  }

  #bindFiles() {
    for (const button of this.#root.querySelectorAll(".saved-games button")) {
      button.onclick = () => this.#start({ kind: "OpenSaved", name: button.value }, "Opening");
    }
    const chooser = this.#part("[type=file]");
    this.#part("[name=open]").onclick = () => chooser.click();
    chooser.onchange = () => {
      const [file] = chooser.files;
      chooser.value = ""; // Otherwise choosing the same file again would be no change.
      if (file) this.#upload(file);
    };
    takeDroppedFiles((file) => this.#upload(file));
  }

  // The chosen game.

  get #optionsForm() {
    return this.#part(`.options[data-game="${this.#part("[name=game]:checked").value}"]`);
  }

  /** Gives null, and has the browser say why, if an option is not valid. */
  #chosenRules() {
    const form = this.#optionsForm;
    if (!form.reportValidity()) return null;
    const options = [...form.elements].map((field) => [field.name, valueOfOption(field)]);
    return { game: form.dataset.game, options: Object.fromEntries(options) };
  }

  #showChosenGame() {
    for (const form of this.#root.querySelectorAll(".options")) form.hidden = form !== this.#optionsForm;
    this.#showRules();
  }

  async #showRules() {
    const rules = this.#chosenRules();
    if (!rules) return;
    const asking = post({ kind: "GetRules", rules });
    this.#askingForRules = asking;
    const reply = await asking;
    if (asking !== this.#askingForRules) return;
    const paragraphs = reply.paragraphs ?? [reply.message];
    this.#part(".rules div").replaceChildren(...paragraphs.map((words) => element("p", {}, words)));
  }

  // Starting.

  #startChosenGame(request, busyMessage) {
    const rules = this.#chosenRules();
    if (rules) this.#start({ ...request, rules }, busyMessage);
  }

  async #start(request, busyMessage) {
    this.#say(`${busyMessage}\u2026`, { isBusy: true });
    const starting = post(request);
    this.#starting = starting;
    const reply = await starting;
    if (starting !== this.#starting) return;
    if (reply.kind === "Done") openBoard();
    else this.#say(reply.kind === "Stale" ? "Another tab has started a game." : reply.message);
  }

  #stop() {
    this.#starting = null;
    this.#say("");
    return post({ kind: "Stop" });
  }

  async #upload(file) {
    const largest = Number(this.#part("[type=file]").dataset.largest);
    if (file.size > largest) {
      this.#say(`${file.name}: the file is too large: the limit is ${largest.toLocaleString("en")} bytes`);
      return;
    }
    try {
      const content = await base64Of(file);
      this.#startChosenGame({ kind: "OpenUpload", name: file.name, content }, "Opening");
    } catch (error) {
      this.#say(`${file.name}: ${error.message}`);
    }
  }

  /** Any message but a busy one is a failure. */
  #say(words, { isBusy = false } = {}) {
    this.#part(".status p").textContent = words;
    this.#part(".status").classList.toggle("failed", !isBusy);
    this.#part("[name=stop]").hidden = !isBusy;
    this.#part("[name=close]").hidden = isBusy || !words;
  }
}

function valueOfOption(field) {
  if (field.type === "checkbox") return field.checked;
  return field.type === "number" ? field.valueAsNumber : JSON.parse(field.value);
}

new StartScreen(document.querySelector(".start"));
