// For puzzles that are no grid: the lights, the buttons, and what each button adds to each light.

import { button, byId, element, find, set } from "../dom.js";
import { hasDirections } from "../rules/form.js";
import { amountOf, hasLightsAsButtons, link, rename, withButtons, withLights } from "./rewire.js";

const MOST_SHOWN = 64; // lights, and buttons
const MOST_STATES = 64;

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

export class WiringEditor {
  /** @type {Form} */ #form = {};
  /** @type {WiringForm} */ #wiring = { lights: [], buttons: [] };
  /** The amounts on offer, and the one that a tap in the table sets. */
  #amounts = [1];
  #amount = 1;
  /** For each button, its cell for each light. @type {HTMLButtonElement[][]} */
  #cells = [];
  #drawnNames = "";
  #lightCount = find("#light-count", HTMLInputElement);
  #buttonCount = find("#button-count", HTMLInputElement);

  /**
   * @param {(change: Form, gesture?: string) => void} onChange
   * @param {(change: Form) => void} onRename
   */
  constructor(onChange, onRename) {
    this.onChange = onChange;
    this.onRename = onRename;
    this.#listenToCount(this.#lightCount, withLights);
    this.#listenToCount(this.#buttonCount, withButtons);
  }

  /**
   * @param {Form} form
   * @param {WiringForm} wiring
   */
  show(form, wiring) {
    this.#form = form;
    this.#wiring = wiring;
    this.#showCounts();
    this.#offerAmounts();
    const names = JSON.stringify([wiring.lights, wiring.buttons.map(({ name }) => name)]);
    if (names !== this.#drawnNames) this.#build();
    this.#drawnNames = names;
    this.#showLinks();
  }

  /**
   * @param {HTMLInputElement} input
   * @param {(wiring: WiringForm, count: number) => WiringForm} resize
   */
  #listenToCount(input, resize) {
    // Typing 12 passes through 1, so each key starts again from the wiring as it was.
    /** @type {WiringForm | null} */ let before = null;
    input.addEventListener("input", () => {
      before ??= this.#wiring;
      const isValid = input.validity.valid;
      complain(isValid ? "" : `Give a whole number from 1 to ${MOST_SHOWN}.`);
      if (isValid) this.onChange({ wiring: resize(before, input.valueAsNumber) }, input.id);
    });
    input.addEventListener("blur", () => {
      before = null;
      complain("");
      this.#showCounts();
    });
  }

  #showCounts() {
    const { lights, buttons } = this.#wiring;
    const focused = document.activeElement;
    if (focused !== this.#lightCount) this.#lightCount.valueAsNumber = lights.length;
    if (focused !== this.#buttonCount) this.#buttonCount.valueAsNumber = buttons.length;
  }

  /** With two states that wrap round, every amount is 1. */
  #offerAmounts() {
    const states = Math.min(Math.max(this.#form.states ?? 2, 2), MOST_STATES);
    const steps = Array.from({ length: states - 1 }, (_, index) => index + 1);
    const hasSigns = hasDirections(this.#form);
    const amounts = hasSigns ? steps.flatMap((step) => [step, -step]) : [1];
    const palette = byId("amounts");
    if (amounts.length !== palette.children.length) {
      this.#amounts = amounts;
      this.#amount = 1;
      palette.replaceChildren(
        ...amounts.map((amount) => button([signed(amount)], () => this.#pick(amount))),
      );
    }
    palette.hidden = !hasSigns;
    byId("links-advice").textContent = hasSigns
      ? "Pick an amount, then tap where a button (row) adds it to a light (column)."
      : "Tick the lights (columns) that each button (row) changes.";
    this.#pick(this.#amount);
  }

  /** @param {number} amount */
  #pick(amount) {
    this.#amount = amount;
    for (const [index, node] of [...byId("amounts").children].entries()) {
      set(node, { "aria-pressed": String(this.#amounts[index] === amount) });
    }
  }

  #build() {
    const { lights, buttons } = this.#wiring;
    if (Math.max(lights.length, buttons.length) > MOST_SHOWN) {
      this.#cells = [];
      byId("links").textContent = `The editor shows up to ${MOST_SHOWN} lights and buttons.`;
      byId("names").replaceChildren();
      return;
    }
    this.#cells = buttons.map((_, row) =>
      lights.map((_, light) => button([], () => this.#toggle(row, light))),
    );
    const heads = lights.map((name) => element("th", { scope: "col" }, name));
    const rows = buttons.map(({ name }, row) => {
      const cells = this.#cells[row].map((cell) => element("td", {}, cell));
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    });
    byId("links").replaceChildren(
      element(
        "table",
        { "aria-label": "Wiring" },
        element("thead", {}, element("tr", {}, element("td"), ...heads)),
        element("tbody", {}, ...rows),
      ),
    );
    this.#showNames();
  }

  /**
   * @param {number} row
   * @param {number} light
   */
  #toggle(row, light) {
    const now = amountOf(this.#wiring.buttons[row], light);
    const isSet = this.#amounts.length > 1 ? now === this.#amount : now !== 0;
    this.onChange({ wiring: link(this.#wiring, row, light, isSet ? 0 : this.#amount) });
  }

  #showLinks() {
    const { lights, buttons } = this.#wiring;
    for (const [row, cells] of this.#cells.entries()) {
      for (const [light, cell] of cells.entries()) {
        const amount = amountOf(buttons[row], light);
        const showsAmount = amount !== 0 && (this.#amounts.length > 1 || amount !== 1);
        const label = `${buttons[row].name} changes ${lights[light]}`;
        set(cell, {
          "aria-label": showsAmount ? `${label} by ${signed(amount)}` : label,
          "aria-pressed": String(amount !== 0),
          "data-amount": showsAmount && signed(amount),
          "data-backward": amount < 0,
        });
      }
    }
  }

  /** The boxes are kept where they can be, since a rename ends as the focus moves to the next. */
  #showNames() {
    const { lights, buttons } = this.#wiring;
    const buttonNames = hasLightsAsButtons(this.#wiring) ? [] : buttons.map(({ name }) => name);
    const host = byId("names");
    const counts = `${lights.length} ${buttonNames.length}`;
    if (host.dataset.counts !== counts || !host.children.length) {
      host.dataset.counts = counts;
      host.replaceChildren(
        ...lights.map((_, index) => this.#nameBox("light", index)),
        ...buttonNames.map((_, index) => this.#nameBox("button", index)),
      );
    }
    const names = [...lights, ...buttonNames];
    for (const [index, box] of [...host.querySelectorAll("input")].entries()) {
      box.value = names[index];
    }
  }

  /**
   * @param {"light" | "button"} kind
   * @param {number} index
   */
  #nameBox(kind, index) {
    const box = element("input", { autocapitalize: "none", autocomplete: "off" });
    box.addEventListener("change", () => {
      const { lights, buttons } = this.#wiring;
      const names = kind === "light" ? lights : buttons.map(({ name }) => name);
      const name = box.value.trim();
      if (name && !names.includes(name)) {
        complain("");
        this.onRename(rename(this.#form, this.#wiring, kind, index, name));
        return;
      }
      box.value = names[index];
      if (name !== names[index]) complain(`Each ${kind} needs a name of its own.`);
    });
    return element("label", {}, `Name of ${kind} ${index + 1}`, box);
  }
}

/** @param {string} words */
function complain(words) {
  byId("wiring-obstacle").textContent = words;
}
