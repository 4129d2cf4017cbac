// What every Edgewise element has in common.

import { loadCore } from "../core.js";
import { css, theme } from "./theme.js";

const baseStyles = css`
  :host { display: block; }
  :host([hidden]) { display: none; }
  .view, .failure { color: var(--ink); font: 15px/1.45 var(--font); text-align: start; }
  .view { container-type: inline-size; }
  .failure {
    margin: 0 0 0.75em;
    padding: 0.6em 0.9em;
    border: 1px solid var(--bad);
    border-left-width: 5px;
    border-radius: var(--radius);
    background: var(--panel);
    overflow-wrap: anywhere;
  }
`;

/** A subclass lists its attributes and styles, and draws into `view` in `update`. */
export class EdgewiseElement extends HTMLElement {
  /** @type {string[]} Attributes with a value; each is mirrored by a property. */
  static settings = [];
  /** @type {string[]} Attributes that are present or absent; each is mirrored by a boolean property. */
  static switches = [];
  /** @type {CSSStyleSheet[]} */
  static styles = [];

  static get observedAttributes() {
    return [...this.settings, ...this.switches];
  }

  /** @param {string} tag */
  static define(tag) {
    if (customElements.get(tag)) return;
    for (const name of this.observedAttributes) mirror(this.prototype, name, this.switches.includes(name));
    customElements.define(tag, this);
  }

  view = Object.assign(document.createElement("div"), { className: "view" });
  #failure = Object.assign(document.createElement("p"), { className: "failure", role: "alert", hidden: true });
  #fallback = document.createElement("slot");
  /** @type {Set<string>} */
  #changed = new Set();
  #updateIsDue = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [theme, baseStyles, ...this.#class.styles];
    this.#failure.part.add("error");
    this.view.part.add("view");
    root.append(this.#failure, this.#fallback, this.view);
  }

  get #class() {
    return /** @type {typeof EdgewiseElement} */ (this.constructor);
  }

  connectedCallback() {
    for (const name of this.#class.observedAttributes) {
      adoptEarlyProperty(this, name);
      this.#changed.add(name);
    }
    this.#scheduleUpdate();
  }

  disconnectedCallback() {
    this.release();
  }

  /** @type {(name: string, before: string | null, after: string | null) => void} */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    this.#changed.add(name);
    this.#scheduleUpdate();
  }

  /** Settles once the attributes as they stand have been drawn, or have failed. */
  updated = Promise.resolve();

  #scheduleUpdate() {
    if (this.#updateIsDue || !this.isConnected) return;
    this.#updateIsDue = true;
    this.updated = this.attempt(async () => {
      const core = await loadCore().finally(() => (this.#updateIsDue = false));
      if (!this.isConnected) return;
      const changed = this.#changed;
      this.#changed = new Set();
      await this.update(core, changed);
      this.#fallback.hidden = true;
    });
  }

  /**
   * Runs on joining a page, and once after any number of changes to attributes. What it throws is shown.
   * @param {import("../core.js").Core} _core
   * @param {Set<string>} _changed The attributes that changed; all of them on joining a page.
   * @returns {void | Promise<void>}
   */
  update(_core, _changed) {}

  /** Runs on leaving the page: stop work and free memory here. */
  release() {}

  /**
   * Runs an action. Its failure, and no earlier one, is shown in place and fired as `e2-error`.
   * @param {() => unknown} action
   */
  async attempt(action) {
    this.#failure.hidden = true;
    try {
      await action();
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {unknown} error */
  fail(error) {
    const { message } = /** @type {Error} */ (error);
    Object.assign(this.#failure, { textContent: message, hidden: false });
    this.emit("e2-error", { message });
  }

  /** @type {(type: string, detail: unknown) => void} */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** @param {string} attribute */
const propertyName = (attribute) => attribute.replace(/-./g, (dashed) => dashed[1].toUpperCase());

/** @type {(prototype: HTMLElement, attribute: string, isSwitch: boolean) => void} */
function mirror(prototype, attribute, isSwitch) {
  Object.defineProperty(prototype, propertyName(attribute), {
    get() {
      return isSwitch ? this.hasAttribute(attribute) : this.getAttribute(attribute);
    },
    set(value) {
      if (isSwitch) this.toggleAttribute(attribute, Boolean(value));
      else if (value === null || value === undefined) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}

/**
 * Mirrors an attribute that the element's class could not list.
 * @type {(element: HTMLElement, attribute: string) => void}
 */
export function mirrorLate(element, attribute) {
  const prototype = Object.getPrototypeOf(element);
  if (!(propertyName(attribute) in prototype)) mirror(prototype, attribute, false);
  adoptEarlyProperty(element, attribute);
}

/**
 * A property that was set before the element was defined hides the mirror.
 * @type {(element: HTMLElement, attribute: string) => void}
 */
function adoptEarlyProperty(element, attribute) {
  const name = propertyName(attribute);
  if (!Object.hasOwn(element, name)) return;
  const value = Reflect.get(element, name);
  Reflect.deleteProperty(element, name);
  Reflect.set(element, name, value);
}
