// <e2-frame>: a frame and its exchanges, the classes of its pieces, and the census of many frames.

import { frameStyles } from "../labs/frame-styles.js";
import { PlayedStudyElement } from "../labs/played-study.js";
import { Player } from "../labs/player.js";

const SECTIONS = ["exchanges", "classes", "census"];
const FRAME_SETTINGS = ["board", "puzzle", "seed", "walk"];
/** @type {Record<string, number | undefined>} Places clockwise. */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class FrameElement extends PlayedStudyElement {
  static study = "frames";
  static settings = [...PlayedStudyElement.settings, "board", "show", "speed"];
  static styles = [...PlayedStudyElement.styles, frameStyles];

  /** @type {import("../edgewise.js").Framing | undefined} */
  #framing;
  #framed = "";
  player = new Player(this, {
    advance: (steps) => this.#framing?.walk(steps) ?? false,
    restart: () => this.#framing?.restart(),
    speed: "3",
    batch: 50,
  });

  constructor() {
    super();
    this.view.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  get showsStudy() {
    return this.sections(SECTIONS).has("census");
  }

  get fieldsElsewhere() {
    const hasFields = this.sections(SECTIONS).has("exchanges");
    return hasFields ? FRAME_SETTINGS.filter((name) => name !== "puzzle" || !this.getAttribute("board")) : [];
  }

  /** @type {PlayedStudyElement["update"]} */
  update(core, changed) {
    this.checkSections(SECTIONS);
    const settings = Object.fromEntries(FRAME_SETTINGS.map((name) => [name, this.getAttribute(name)?.trim() ?? ""]));
    const needsFrame = [...this.sections(SECTIONS)].some((section) => section !== "census");
    const framed = needsFrame ? JSON.stringify(settings) : "";
    const isNew = framed !== this.#framed;
    if (isNew) {
      this.#dropFrame();
      [this.#framing, this.#framed] = [needsFrame ? new core.Framing(settings) : undefined, framed];
    }
    super.update(core, changed);
    this.#framing?.check();
    this.player.check();
    const walksByItself = this.hasAttribute("autostart") && this.sections(SECTIONS).has("exchanges");
    if (walksByItself && (isNew || changed.has("autostart"))) this.player.autoplay();
  }

  release() {
    super.release();
    this.#dropFrame();
  }

  /** @param {number} width */
  markup(width) {
    const [shown, framing] = [this.sections(SECTIONS), this.#framing];
    const exchanges = shown.has("exchanges") ? framing?.exchanges(this.player.state, width) : "";
    return [exchanges, shown.has("classes") ? framing?.classes() : "", super.markup(width)].join("");
  }

  /** A board from the menu brings its own puzzle. @param {HTMLInputElement} field */
  fieldChanged(field) {
    if (field.name === "board" && field.value) this.removeAttribute("puzzle");
    super.fieldChanged(field);
  }

  /** @param {SVGElement} place */
  choose(place) {
    this.player.pause();
    this.#framing?.choose(Number(place.dataset.cell));
  }

  /** @param {SVGElement} arc */
  exchange(arc) {
    const [one, other] = (arc.dataset.cells ?? "").split(" ").map(Number);
    this.player.pause();
    this.#framing?.exchange(one, other);
  }

  undo() {
    this.player.pause();
    this.#framing?.undo();
  }

  revive() {
    this.player.pause();
    this.#framing?.revive();
  }

  nextSeed() {
    if (this.#framing) this.setAttribute("seed", this.#framing.nextSeed());
  }

  findDead() {
    if (this.#framing) this.setAttribute("seed", this.#framing.nextDeadSeed());
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const places = /** @type {SVGElement[]} */ ([...this.view.querySelectorAll("[data-cell]")]);
    const at = places.indexOf(/** @type {SVGElement} */ (event.target));
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const [step, chosen] = [ARROWS[event.key], places.find((place) => place.getAttribute("aria-pressed") === "true")];
    if (step) places.at((at + step) % places.length)?.focus();
    else if (event.key === "Enter" || event.key === " ") this.choose(places[at]);
    else if (event.key === "Escape" && chosen) this.choose(chosen);
    else return;
    event.preventDefault();
  }

  #dropFrame() {
    this.player.pause();
    this.#framing?.free();
    [this.#framing, this.#framed] = [undefined, ""];
  }
}

FrameElement.define("e2-frame");
