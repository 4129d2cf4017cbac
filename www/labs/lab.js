// What the solver and the labs share: markup from the module, controls that set attributes, and one run at a time.

import { EdgewiseElement } from "../runtime/element.js";
import { download } from "../runtime/download.js";
import { morph } from "../runtime/morph.js";
import { labStyles } from "./styles.js";

/** A subclass gives `markup`. A button's `data-action` names the method that it calls. */
export class LabElement extends EdgewiseElement {
  static styles = [labStyles];

  #width = 0;
  #frame = 0;
  #sizeObserver = new ResizeObserver(([{ contentRect }]) => {
    // Hidden, it has no width, and keeps the layout that it had.
    if (contentRect.width === 0 || Math.round(contentRect.width) === this.#width) return;
    this.#width = Math.round(contentRect.width);
    this.redraw();
  });
  /** @type {IntersectionObserver | undefined} */
  #sightObserver;

  constructor() {
    super();
    this.view.addEventListener("click", ({ target }) => {
      const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-action]"));
      if (button) this.attempt(() => /** @type {any} */ (this)[button.dataset.action ?? ""](button));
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
    this.whenSeen(undefined);
  }

  /** @param {HTMLInputElement} field */
  fieldChanged(field) {
    this.setAttribute(field.name, field.value);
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
    morph(this.view, this.markup(this.#width || 640) ?? "");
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
      action();
    });
    this.#sightObserver.observe(this);
  }

  /** @param {HTMLElement} button */
  saveChart(button) {
    const chart = /** @type {SVGElement} */ (button.previousElementSibling);
    const name = chart.firstElementChild?.textContent?.toLowerCase().replace(/\W+/g, "-");
    download(`${name}.svg`, new Blob([new XMLSerializer().serializeToString(chart)], { type: "image/svg+xml" }));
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
