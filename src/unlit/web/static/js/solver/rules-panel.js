// The choice of rules. It shows the rules of the board on screen, and which came from the text.

import { call } from "../api.js";
import { button, byId, element, find, onClick, sentence, set, typeset } from "../dom.js";
import { RulesForm } from "../rules/form.js";
import { learningOf, startLearning } from "./learning.js";
import { STARTS } from "./starts.js";
import { chooseKind, isWired, recount, setAllLights, startShown } from "./state.js";
import { WiringEditor } from "./wiring-editor.js";

/** @type {Map<FormKey, string>} */
const RULE_NAMES = new Map([
  ["wiring", "wiring"],
  ["shape", "shape"],
  ["size", "size"],
  ["holes", "holes"],
  ["pattern", "pattern"],
  ["wrap", "wrapping"],
  ["states", "states"],
  ["symbols", "symbols"],
  ["goal", "goal"],
  ["twoWay", "two-way buttons"],
  ["mode", "mode"],
  ["locked", "locked cells"],
  ["at", "start"],
  ["exit", "exit"],
  ["once", "stepping only once"],
]);

export class RulesPanel {
  #kind = find("#kind", HTMLSelectElement);
  #shownStart = "";

  /**
   * @param {import("./store.js").Store} store
   * @param {object} listeners
   * @param {() => void} listeners.onPictureGoal the user has chosen a goal that they must now draw
   * @param {(change: Form) => string | null} listeners.offerToPicture see `PictureSlot.offer`
   */
  constructor(store, { onPictureGoal, offerToPicture }) {
    this.store = store;
    this.onPictureGoal = onPictureGoal;
    this.offerToPicture = offerToPicture;
    this.form = new RulesForm(byId("rules-form"), (change) => this.change(change));
    this.editor = new WiringEditor(
      (change, gesture) => store.changeRules(change, gesture),
      (change) => this.#rename(change),
    );
    this.#kind.addEventListener("change", () => this.#choose(this.#kind.value));
    onClick("unknown", () => this.#choose("unknown"));
    onClick("to-board", () => {
      set(byId("setup"), { open: false });
      find("summary", HTMLElement, byId("setup")).focus();
      scrollTo(0, 0);
    });
    byId("starts").append(
      ...[...STARTS].map(([value, { title }]) => element("option", { value }, title)),
    );
  }

  /** @param {AbortSignal} signal */
  async load(signal) {
    const handhelds = await call("picker/handhelds", {}, signal);
    byId("handhelds").append(
      ...handhelds.map(({ name, title }) => element("option", { value: name }, title)),
    );
    this.show();
  }

  show() {
    const { state, derived } = this.store;
    const { form, fromText } = derived;
    const kind = shownKind(state, derived);
    const marked = fromText.filter((key) => !(key in (state.brought?.changes ?? {})));
    this.#kind.value = kind;
    byId("rules-summary").textContent = summary(kind, derived);
    byId("from-text").textContent = fromTextWords(marked, derived, state.brought);
    this.#showStart(kind, form?.wiring?.lights.length);

    byId("wiring").hidden = !form?.wiring;
    if (!form) return this.form.show(state.grid, { part: "none" });
    this.form.show(form, { part: form.wiring ? "wiring" : "grid", marked });
    if (form.wiring) this.editor.show(form, form.wiring);
    const { problem } = derived;
    byId("rules-obstacle").textContent = problem
      ? (this.form.fault ?? sentence(problem.message))
      : "";
  }

  /** @param {Form} change */
  change(change) {
    this.store.changeRules(change, this.offerToPicture(change) ?? Object.keys(change).join());
    if (change.goal === "picture") this.onPictureGoal();
  }

  /** @param {string} kind */
  #choose(kind) {
    const { store } = this;
    const { state, derived } = store;
    store.edit(
      kind === "unknown" ? startLearning(state, derived) : chooseKind(state, derived, kind),
    );
  }

  /** @param {Form} change */
  #rename(change) {
    const { store } = this;
    const { layout } = store;
    store.changeRules(change);
    if (layout && change.wiring) {
      store.replace(setAllLights(store.state, change.wiring.lights, layout.lights));
    }
  }

  /**
   * @param {string} kind
   * @param {number | undefined} lightCount
   */
  #showStart(kind, lightCount) {
    const start = STARTS.get(kind);
    const counts = start?.counts ?? [];
    const choices = byId("start-counts");
    if (kind !== this.#shownStart) {
      this.#shownStart = kind;
      byId("start-advice").textContent = start?.advice ?? "";
      choices.replaceChildren(
        ...counts.map((count) =>
          button([String(count)], () =>
            this.store.edit(recount(this.store.state, this.store.derived, count)),
          ),
        ),
      );
    }
    byId("start").hidden = !start;
    byId("start-size").hidden = !counts.length;
    byId("counts").hidden = counts.length > 0;
    for (const [index, node] of [...choices.children].entries()) {
      set(node, { "aria-pressed": String(counts[index] === lightCount) });
    }
  }
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 */
function shownKind(state, derived) {
  const { form, fromText, puzzle } = derived;
  if (learningOf(state, derived)) return "unknown";
  const start = startShown(state, derived);
  if (start) return start;
  if (form?.wiring) return "wiring";
  if (!form && fromText.length) return puzzle?.name ?? "own";
  return isWired(state.kind) || fromText.length ? "grid" : state.kind;
}

/**
 * @param {string} kind
 * @param {Derived} derived
 */
function summary(kind, { puzzle, learnt }) {
  if (learnt?.unknown || learnt?.conflict) return "Unknown";
  return STARTS.get(kind)?.title ?? typeset(puzzle?.title ?? "");
}

/**
 * @param {string[]} marked those of the text's rules that the user has not changed since
 * @param {Derived} derived
 * @param {Brought | null} brought
 */
function fromTextWords(marked, derived, brought) {
  let source = brought?.isLink ? "link" : "text";
  if (brought?.picture) source = "picture";
  if (!derived.hasOwnRules) return marked.length ? `From the ${source}: ${ruleNames(marked)}.` : "";
  const changed = ruleNames(derived.fromText.filter((key) => !marked.includes(key)));
  return `From the ${source}: all the rules${changed ? `, but your ${changed}` : ""}.`;
}

/** @param {string[]} keys */
function ruleNames(keys) {
  return [...RULE_NAMES].flatMap(([key, name]) => (keys.includes(key) ? [name] : [])).join(", ");
}
