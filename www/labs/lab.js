// What the solver and the labs share: markup from the module, controls that set attributes, and one run at a time.

import { explorerUrl, hasSite } from "../core.js";
import { EdgewiseElement } from "../runtime/element.js";
import { download } from "../runtime/download.js";
import { morph } from "../runtime/morph.js";
import { Pause } from "../runtime/pause.js";
import { labStyles } from "./styles.js";

/** A subclass gives `markup`. A button's `data-action` names the method that it calls: `stop`, or `player.step`. */
export class LabElement extends EdgewiseElement {
  static styles = [labStyles];

  #width = 0;
  #frame = 0;
  /** @type {Map<string, HTMLOptionElement>} By the name of its menu. */
  #own = new Map();
  #sizeObserver = new ResizeObserver(([{ contentRect }]) => {
    // Hidden, it has no width, and keeps the layout that it had.
    if (contentRect.width === 0 || Math.round(contentRect.width) === this.#width) return;
    this.#width = Math.round(contentRect.width);
    this.redraw();
  });
  /** @type {IntersectionObserver | undefined} */
  #sightObserver;
  /** Whether the run that is beginning was asked for by nobody. */
  #isUnasked = false;

  constructor() {
    super();
    this.view.addEventListener("click", ({ target }) => {
      const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-action]"));
      if (!button) return;
      const [method, owner] = (button.dataset.action ?? "").split(".").reverse();
      this.attempt(() => /** @type {any} */ (owner ? Reflect.get(this, owner) : this)[method](button));
    });
    this.view.addEventListener("change", ({ target }) => this.fieldChanged(/** @type {HTMLInputElement} */ (target)));
  }

  connectedCallback() {
    super.connectedCallback();
    this.#sizeObserver.observe(this.view);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#sizeObserver.disconnect();
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.whenSeen(undefined);
  }

  /**
   * The attributes that a page's address may hold.
   * @param {import("../core.js").Core} _core
   */
  settingNames(_core) {
    return /** @type {typeof LabElement} */ (this.constructor).settings;
  }

  /**
   * Those of these sections that the `show` attribute names; all of them without it.
   * @param {string[]} known
   */
  sections(known) {
    const named = this.getAttribute("show")?.match(/[^\s,]+/g) ?? known;
    return new Set(named.filter((name) => known.includes(name)));
  }

  /** Throws if the `show` attribute names anything else. @param {string[]} known */
  checkSections(known) {
    const unknown = this.getAttribute("show")?.match(/[^\s,]+/g)?.find((name) => !known.includes(name));
    if (unknown) throw new Error(`show takes any of ${known.join(", ")}, not “${unknown}”`);
  }

  /** A field sets the attribute of its name. Boxes of one name make a list. @param {HTMLInputElement} field */
  fieldChanged({ name, type, value }) {
    if (!name) return;
    const ticked = [...this.view.querySelectorAll("input")].filter((box) => box.name === name && box.checked);
    this.setAttribute(name, type === "checkbox" ? ticked.map((box) => box.value).join(",") : value);
  }

  /** Runs an action whose failure is shown, leaving any earlier message as it is. @param {() => void} action */
  guard(action) {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @param {number} _width The room for it, in pixels.
   * @returns {string | undefined} Nothing, if there is nothing to show.
   */
  markup(_width) {
    return undefined;
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const markup = this.markup(this.#width || 640) ?? "";
    morph(this.view, markup.replaceAll('href="index.html#', `${hasSite ? "" : "hidden "}href="${explorerUrl("")}`));
    this.#keepOwnOnOffer();
  }

  /** The library's menus list the reader's own board or puzzle only while it is chosen. */
  #keepOwnOnOffer() {
    for (const menu of this.view.querySelectorAll("select")) {
      const own = menu.querySelector("option[data-own]") ?? this.#own.get(menu.name);
      if (!own) continue;
      if (own.parentNode !== menu) menu.append(own.cloneNode(true));
      else this.#own.set(menu.name, Object.assign(/** @type {HTMLOptionElement} */ (own.cloneNode(true)), { defaultSelected: false, selected: false }));
    }
  }

  /** Draws with the next frame, however often it is called until then. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  /**
   * Runs an action once the element is on screen, in place of any that was waiting.
   * @param {(() => unknown) | undefined} action
   */
  whenSeen(action) {
    this.#sightObserver?.disconnect();
    if (!action) return;
    this.#sightObserver = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.whenSeen(undefined);
      this.#isUnasked = true;
      action();
    });
    this.#sightObserver.observe(this);
  }

  /**
   * For a run in the workers. One that began by itself also waits while it is scrolled out of sight.
   * @param {AbortSignal} signal
   */
  pauseWhenHidden(signal) {
    const needsScreen = this.#isUnasked;
    this.#isUnasked = false;
    return new Pause(this, { needsScreen, signal });
  }

  /** @param {HTMLButtonElement} button */
  saveChart(button) {
    const chart = /** @type {SVGElement} */ (button.previousElementSibling);
    download(button.value, new Blob([new XMLSerializer().serializeToString(chart)], { type: "image/svg+xml" }));
  }

  /** @type {(text: string, button: HTMLElement) => Promise<void>} */
  async copy(text, button) {
    if (!navigator.clipboard) throw new Error("This page may not use the clipboard: it is not served over HTTPS.");
    await navigator.clipboard.writeText(text);
    const label = button.textContent;
    if (label === "Copied") return;
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  }
}
