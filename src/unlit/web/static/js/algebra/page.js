// The Algebra page: a board's matrix is built, reduced, and read.

import { call, Refusal } from "../api.js";
import { Board } from "../board.js";
import { announce, byId, element, find, onClick, sentence, set, typeset } from "../dom.js";
import { address, go, onFragmentChange, replaceFragment } from "../router.js";
import { Answer } from "./answer.js";
import { Build } from "./build.js";
import { Lesson } from "./lesson.js";
import { Matrix } from "./matrix.js";
import { placeOf } from "./place.js";
import { Reduce } from "./reduce.js";
import { key } from "./words.js";

/** @param {AbortSignal} signal */
export async function mount(signal) {
  const examples = await call("algebra/examples", {}, signal);
  const page = new Page(examples, signal);
  onFragmentChange(() => page.open(), signal);
  await page.open();
}

class Page {
  #lesson;
  /** @type {Record<StageName, Stage>} */ #stages;
  #board = new Board(byId("board"), (cell, use) => this.#stage?.onCell?.(cell, use), {
    startsWhole: true,
  });
  #matrix = new Matrix(
    byId("matrix"),
    (row) => this.#stage?.onRow(row),
    (column) => {
      const button = this.#lesson.state?.system.buttonOfColumn[column] ?? null;
      this.#stage?.onCell?.({ light: null, button });
    },
  );
  #chooser = find("#choose", HTMLDetailsElement);
  #firstCode;

  /**
   * @param {Example[]} examples
   * @param {AbortSignal} signal
   */
  constructor(examples, signal) {
    const lesson = new Lesson(() => this.#render(), signal);
    this.#lesson = lesson;
    this.#stages = {
      matrix: new Build(lesson),
      steps: new Reduce(lesson),
      answer: new Answer(lesson),
    };
    this.#firstCode = examples[0].code;
    this.#board.showNames(true);

    for (const stage of /** @type {const} */ (["matrix", "steps", "answer"])) {
      onClick(`to-${stage}`, () => this.#goTo(stage));
    }
    for (const stage of /** @type {const} */ (["steps", "answer"])) {
      onClick(`on-to-${stage}`, async () => {
        await this.#goTo(stage);
        byId(`to-${stage}`).focus();
      });
    }
    const links = examples.map(({ title, code }) =>
      element("a", { class: "button", href: address("algebra", code) }, title),
    );
    byId("examples").replaceChildren(...links.map((link) => element("li", {}, link)));
    onClick("deal", async () => {
      const [rows, columns, states] = ["#rows", "#columns", "#states"].map(
        (id) => find(id, HTMLSelectElement).value,
      );
      const rules = { size: `${rows}x${columns}`, states: Number(states) };
      go(address("algebra", (await call("algebra/board", { rules }, signal)).code));
    });
  }

  get #stage() {
    return this.#lesson.state && this.#stages[this.#lesson.state.stage];
  }

  /** Shows what the address names. */
  async open() {
    if (!location.hash) replaceFragment(this.#firstCode);
    const place = placeOf(location.hash.slice(1));
    let obstacle = place ? "" : "this address names no board and step; copy it again";
    this.#reset();
    await this.#lesson.open(place).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      obstacle = error.message;
    });
    if (this.#lesson.signal.aborted) return;
    byId("obstacle").hidden = !obstacle;
    byId("obstacle").textContent = obstacle && sentence(obstacle);
    if (this.#chooser.contains(document.activeElement)) find("summary", HTMLElement).focus();
    this.#chooser.open = Boolean(obstacle);
  }

  /** @param {StageName} stage */
  #goTo(stage) {
    this.#reset();
    return this.#lesson.change(() => ({ stage }), "push");
  }

  #reset() {
    for (const stage of Object.values(this.#stages)) stage.reset();
  }

  #render() {
    const { state } = this.#lesson;
    byId("lesson").hidden = !state;
    byId("board-title").textContent = state ? typeset(state.system.puzzle.title) : "";
    if (!state) return;
    for (const node of byId("lesson").querySelectorAll("[data-stage]")) {
      set(node, { hidden: !node.getAttribute("data-stage")?.includes(state.stage) });
    }
    for (const stage of Object.keys(this.#stages)) {
      set(byId(`to-${stage}`), { "aria-pressed": String(stage === state.stage) });
    }
    set(byId("to-solver"), { href: address("solver", state.code) });
    set(byId("to-game"), { href: address("play", state.code) });

    const { rows, marks, scene, meaning, news } = this.#stages[state.stage].view(state);
    if (scene) this.#board.show(state.system.puzzle, scene);
    this.#matrix.show(state.system, rows, marks);
    byId("key").textContent = key(state.system);
    byId("meaning").replaceChildren(...meaning.map((text) => element("p", {}, text)));
    announce(news ?? meaning.join(" "));
  }
}
