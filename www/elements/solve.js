// <e2-solve>: a live search for the best board.

import { freshSeed } from "../edgewise.js";
import { LabElement } from "../labs/lab.js";
import { solve } from "../runtime/searches.js";

const TICK_MILLISECONDS = 200;

export class SolveElement extends LabElement {
  static settings = ["puzzle", "time", "workers", "seed"];
  static switches = ["autostart", "no-board"];

  /** @type {import("../edgewise.js").Solving | undefined} */
  #solving;
  /** @type {AbortController | undefined} The search under way. */
  #search;
  #elapsed = 0;

  /** @type {LabElement["update"]} */
  update(core, changed) {
    if (changed.size === 1 && changed.has("no-board")) return this.draw();
    this.release();
    /** @param {string} name */
    const setting = (name) => this.getAttribute(name) || undefined;
    try {
      this.#solving = new core.Solving(setting("puzzle") ?? "five", setting("time") ?? "10s", setting("workers"), setting("seed"));
    } finally {
      this.draw();
    }
    if (this.hasAttribute("autostart")) this.whenSeen(() => this.start());
  }

  release() {
    this.#abandon();
    this.#solving?.free();
    this.#solving = undefined;
  }

  /** @param {number} width */
  markup(width) {
    return this.#solving?.markup(Boolean(this.#search), this.#elapsed, !this.hasAttribute("no-board"), width);
  }

  /** Begins a new search, and settles when it has ended. */
  async start() {
    await this.updated;
    const solving = this.#solving;
    if (solving) await this.attempt(() => this.#run(solving));
  }

  /** Ends the search early: `e2-done` follows in a moment, with the best board. */
  stop() {
    this.whenSeen(undefined);
    // A start that was asked for just before waits for the same thing.
    this.updated.then(() => this.#search?.abort());
  }

  /** Drops the search and its board. */
  reset() {
    this.#abandon();
    this.draw();
  }

  /** @param {HTMLElement} button */
  copyLink(button) {
    const { link } = this.#solving?.detail(0, 0) ?? {};
    if (!link) throw new Error("A link holds at most 25 colours, and this board has more.");
    return this.copy(link, button);
  }

  #abandon() {
    this.whenSeen(undefined);
    this.#search?.abort();
    this.#search = undefined;
    this.#elapsed = 0;
    this.#solving?.clear();
  }

  /** @param {import("../edgewise.js").Solving} solving */
  async #run(solving) {
    this.#abandon();
    const search = (this.#search = new AbortController());
    const { seconds, workers, seed = freshSeed() } = solving;
    const pause = this.pauseWhenHidden(search.signal);
    /** @param {() => void} [then] Skipped, like the rest, once the search has been abandoned. */
    const advance = (then) => {
      if (this.#search !== search) return;
      this.#elapsed = pause.elapsed;
      this.redraw();
      then?.();
    };
    const ticker = setInterval(() => pause.over ?? advance(), TICK_MILLISECONDS);
    /** @param {import("../runtime/searches.js").Found} found */
    const onProgress = (found) =>
      advance(() => {
        solving.record(found, this.#elapsed);
        this.emit("e2-change", solving.detail(seed, this.#elapsed));
      });
    this.draw();
    try {
      await solve({ puzzle: solving.puzzle(), seconds, seed, workers }, { signal: search.signal, pause, onProgress });
      advance(() => {
        this.#search = undefined;
        this.draw();
        this.emit("e2-done", solving.detail(seed, this.#elapsed));
      });
    } finally {
      clearInterval(ticker);
      pause.end();
      advance(() => (this.#search = undefined));
    }
  }
}

SolveElement.define("e2-solve");
