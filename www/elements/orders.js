// <e2-orders>: a fill order as arrows, the backtracker following it, and the table of orders.

import { watchDrawing } from "../labs/drawing.js";
import { OrderedStudyElement } from "../labs/ordered-study.js";
import { Player } from "../labs/player.js";
import { css } from "../runtime/theme.js";

const SECTIONS = ["arrows", "watch", "table"];

const styles = css`
  .sheet { user-select: none; -webkit-user-select: none; }
  .sheet.drawing { cursor: crosshair; touch-action: none; }
  .sheet > svg { pointer-events: none; }
  .scrubber input { display: block; width: 100%; height: 28px; margin: 0.4em 0 0; }
  :is(.scrubber, .tools) p { margin: 0.2em 0 0; font-size: 0.9em; font-variant-numeric: tabular-nums; }
  .tools, .tools p { margin-top: 0.5em; }
  @media (hover: none) { .keys { display: none; } }
  .legend { display: flex; flex-wrap: wrap; gap: 0.2em 0.9em; margin-top: 0.4em; color: var(--muted); font-size: 0.85em; }
  .legend span { display: flex; align-items: center; gap: 0.3em; }
  .legend svg { width: 1.15em; }

  .choices { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 5px; margin-bottom: 0.8em; }
  @container (width >= 1040px) or (520px <= width < 720px) { .choices { grid-template-columns: repeat(6, minmax(0, 1fr)); } }
  .choices button { display: grid; justify-items: center; gap: 2px; padding: 7px 0 4px; border-color: var(--line); font-size: 11.5px; white-space: nowrap; }
  .choices button[aria-pressed="true"] { border-color: var(--accent); background: color-mix(in srgb, var(--accent) 12%, transparent); color: var(--ink); box-shadow: inset 0 0 0 1px var(--accent); }
  .choices .own[aria-pressed="false"] { border: 1px dashed var(--accent); color: var(--accent); }
  .choices svg { width: 54px; height: 54px; }
  .wide { flex: 1 1 15em; }
  .arrows .chart { margin-top: 0.5em; }
  @container (width < 420px) { .sum { font-size: 0.87em; } }
  .sum { margin: 0; text-align: center; font-variant-numeric: tabular-nums; }
`;

export class OrdersElement extends OrderedStudyElement {
  static study = "orders";
  static settings = [...OrderedStudyElement.settings, "show", "speed"];
  static styles = [...OrderedStudyElement.styles, styles];

  /** @type {import("../edgewise.js").Sketching | undefined} */
  #sketching;
  /** @type {import("../edgewise.js").Watching | undefined} */
  #watching;
  #watched = "";
  player = new Player(this, {
    advance: (steps) => this.#watching?.advance(steps) ?? false,
    restart: () => this.#watching?.restart(),
    speed: "5",
    batch: 10_000,
  });

  constructor() {
    super();
    watchDrawing(this.view, (change, isWhole) => this.#edit(change, isWhole));
    this.view.addEventListener("input", ({ target }) => {
      const { type, valueAsNumber } = /** @type {HTMLInputElement} */ (target);
      if (type === "range") this.#edit((sketching) => sketching.scrub(valueAsNumber), false);
    });
  }

  get #sections() {
    return this.sections(SECTIONS);
  }

  get showsStudy() {
    return this.#sections.has("table");
  }

  get listsOrders() {
    return this.showsStudy;
  }

  get fieldsElsewhere() {
    return this.#sections.size > 1 ? ["puzzle"] : [];
  }

  /** @type {OrderedStudyElement["update"]} */
  update(core, changed) {
    this.checkSections(SECTIONS);
    super.update(core, changed);
    this.player.check();
    const [puzzle, order] = [this.setting("puzzle"), this.getAttribute("order")?.trim() || "row-major"];
    this.#sketching ??= new core.Sketching(puzzle, "row-major");
    try {
      this.#sketching.change(puzzle, order);
      this.#watch(core, puzzle, order);
    } finally {
      this.draw();
    }
  }

  release() {
    super.release();
    this.#dropWatch();
    this.#sketching?.free();
    this.#sketching = undefined;
  }

  /** @param {number} width */
  markup(width) {
    const [sketching, showsArrows] = [this.#sketching, this.#sections.has("arrows")];
    const arrows = showsArrows && sketching?.markup(width);
    const watch = sketching && this.#watching?.single(sketching, !showsArrows, this.player.state, width);
    return (arrows || "") + (watch || "") + super.markup(width);
  }

  /** @param {HTMLInputElement} field */
  fieldChanged(field) {
    if (field.name === "rest") this.#edit((sketching) => sketching.finishWith(field.value));
    else super.fieldChanged(field);
  }

  /** @param {HTMLButtonElement} button */
  choose({ value }) {
    this.#edit((sketching) => sketching.endDrawing(), false);
    this.setAttribute("order", value);
  }

  beginDrawing() {
    this.#edit((sketching) => sketching.beginDrawing());
    this.draw();
    this.#focus(".sheet");
  }

  endDrawing() {
    this.#edit((sketching) => sketching.endDrawing());
    this.draw();
    this.#focus(".scrubber input");
  }

  undoCell() {
    this.#edit((sketching) => sketching.undo());
  }

  clearDrawing() {
    this.#edit((sketching) => sketching.clear());
    this.#focus(".sheet");
  }

  /** @param {string} selector */
  #focus(selector) {
    /** @type {HTMLElement | null} */ (this.view.querySelector(selector))?.focus();
  }

  /** @type {(change: (sketching: import("../edgewise.js").Sketching) => void, isWhole?: boolean) => void} */
  #edit(change, isWhole = true) {
    if (!this.#sketching) return;
    change(this.#sketching);
    const order = this.#sketching.order();
    if (isWhole && order !== (this.getAttribute("order") ?? "row-major")) this.setAttribute("order", order);
    this.redraw();
  }

  /** @type {(core: import("../core.js").Core, puzzle: string, order: string) => void} */
  #watch(core, puzzle, order) {
    const watched = this.#sections.has("watch") ? `${order} ${puzzle}` : "";
    if (watched === this.#watched) return;
    const wasPlaying = this.player.isPlaying;
    const watching = watched ? new core.Watching(puzzle, order) : undefined;
    this.#dropWatch();
    [this.#watching, this.#watched] = [watching, watched];
    if (watching && wasPlaying) this.player.play();
    else if (watching && this.hasAttribute("autostart")) this.player.autoplay();
  }

  #dropWatch() {
    this.#watching?.free();
    [this.#watching, this.#watched] = [undefined, ""];
    this.player.restart();
  }
}

OrdersElement.define("e2-orders");
