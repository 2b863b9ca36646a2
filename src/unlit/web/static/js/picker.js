// The dialog that chooses a ready-made game, or makes a custom one.

import { call, Latest, Refusal } from "./api.js";
import { Board } from "./board.js";
import { button, byId, element, find, fromTemplate, onClick, sentence, set } from "./dom.js";
import { onFragmentChange } from "./router.js";
import { isWalk, RulesForm } from "./rules/form.js";
import { thumbnail } from "./thumbnail.js";

/** What a click on the preview does, by the key of the rules that it edits. */
const TOOLS = /** @type {const} */ ({
  holes: { mode: "cut", help: "Choose a cell to remove it, or to put it back." },
  locked: { mode: "pick", help: "A locked cell changes, but cannot be pressed." },
  picture: { mode: "paint", help: "Choose cells to draw the goal. A ? does not matter." },
  at: { mode: "pick", help: "Choose where the player stands. With none, any cell will do." },
  exit: { mode: "pick", help: "Choose where the walk must end, or choose it again for none." },
});

export class Picker {
  #onPick;
  #signal;
  #dialog;
  #form;
  #board;
  #latest;
  /** @type {Form} */ #rules = { shape: "rectangle", size: "5x5" };
  /** @type {keyof typeof TOOLS} */ #tool = "holes";
  /** Whether the drag in progress adds cells to the list, or takes them off. */ #isMarking = false;

  /**
   * @param {(rules: Form) => unknown} onPick
   * @param {AbortSignal} signal the page's
   */
  constructor(onPick, signal) {
    byId("page").append(fromTemplate("picker"));
    this.#onPick = onPick;
    this.#signal = signal;
    this.#latest = new Latest(signal);
    this.#dialog = find("#picker", HTMLDialogElement);
    const host = byId("custom-rules");
    this.#form = new RulesForm(host, (change) => this.#change(change));
    this.#board = new Board(byId("preview"), (cell, use) => this.#edit(cell.spot.name, use), {
      startsWhole: true,
    });

    onClick("close", () => this.#dialog.close());
    onFragmentChange(() => this.#dialog.close(), signal);
    host.addEventListener("submit", async () => {
      if (await this.#preview()) this.#pick(this.#rules);
      else byId("obstacle").scrollIntoView({ block: "nearest" });
    });
    for (const control of byId("preview-tools").querySelectorAll("button")) {
      const tool = /** @type {keyof typeof TOOLS} */ (control.value);
      control.addEventListener("click", () => this.#chooseTool(tool));
    }
  }

  /** @param {boolean} isSizeOnly leaves out the ready-made games */
  async open(isSizeOnly) {
    byId("ready-made").hidden = isSizeOnly;
    byId("picker-title").textContent = isSizeOnly ? "Choose a size" : "Choose a game";
    this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
    if (isSizeOnly) this.#form.focus();
    else await Promise.all([this.#list("handhelds"), this.#list("ordered-games")]);
    await this.#preview();
  }

  /** @param {"handhelds" | "ordered-games"} kind the name of a list, and of the call that fills it */
  async #list(kind) {
    const list = byId(kind);
    if (list.children.length) return;
    const games = await call(`picker/${kind}`, {}, this.#signal);
    const items = games.map(({ name, mode, title, line, thumbnail: picture }) => {
      const words = element("span", {}, title, " ", element("span", { class: "soft" }, line));
      const choice = button([thumbnail(picture), words], () => this.#pick({ name, mode }));
      return element("li", {}, choice);
    });
    list.replaceChildren(...items);
  }

  /** @param {Form} rules */
  #pick(rules) {
    if (!this.#dialog.open) return; // it was closed while the rules were being checked
    this.#dialog.close();
    this.#onPick(rules);
  }

  /** @param {Form} change */
  #change(change) {
    const rules = { ...this.#rules, ...change };
    if (change.shape) Object.assign(rules, { holes: [], locked: [], picture: [] });
    if (change.goal === "picture") this.#tool = "picture";
    else if (change.goal && this.#tool === "picture") this.#tool = "holes";
    if (!isWalk(rules) && ["at", "exit"].includes(this.#tool)) this.#tool = "holes";
    this.#rules = rules;
    this.#preview();
  }

  /** @param {keyof typeof TOOLS} tool */
  #chooseTool(tool) {
    this.#tool = tool;
    this.#change(tool === "picture" ? { goal: "picture" } : {});
  }

  /**
   * @param {string} name of a cell
   * @param {CellUse} use
   */
  #edit(name, { state, isDragged }) {
    if (this.#tool === "picture") {
      const others = this.#rules.picture?.filter((light) => light.name !== name) ?? [];
      this.#change({ picture: [...others, { name, state }] });
      return;
    }
    if (this.#tool === "at" || this.#tool === "exit") {
      this.#change({ [this.#tool]: this.#rules[this.#tool] === name ? null : name });
      return;
    }
    const names = this.#rules[this.#tool] ?? [];
    if (!isDragged) this.#isMarking = !names.includes(name);
    const others = names.filter((other) => other !== name);
    this.#change({ [this.#tool]: this.#isMarking ? [...others, name] : others });
  }

  /** Shows the rules as they stand, and says whether they make a game. */
  async #preview() {
    const signal = this.#latest.next();
    this.#form.show(this.#rules);
    for (const control of byId("preview-tools").querySelectorAll("button")) {
      set(control, { "aria-pressed": String(control.value === this.#tool) });
      control.hidden = control.hasAttribute("data-of-walk") && !isWalk(this.#rules);
    }
    const obstacle = this.#form.fault ?? (await this.#showBoard(signal));
    byId("obstacle").textContent = sentence(obstacle ?? "");
    set(byId("start"), { "aria-disabled": Boolean(obstacle) });
    return !obstacle;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>} why the rules make no game, if they do not
   */
  async #showBoard(signal) {
    try {
      const { puzzle, obstacle } = await call("picker/preview", { rules: this.#rules }, signal);
      this.#form.show({ ...this.#rules, states: puzzle.states });
      const { mode, help } = TOOLS[this.#tool];
      const lights = puzzle.goal ?? puzzle.lights.map(() => 0);
      this.#board.show(puzzle, { lights, mode, offersAny: true });
      byId("preview-help").textContent = `${puzzle.line} ${help}`;
      return obstacle;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }
}
