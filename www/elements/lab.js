// The one element behind every lab. The library keeps the lab's state and draws it; this passes events in, carries out
// what the lab asks, and gives it frames and workers.

import { explorerUrl, hasSite } from "../core.js";
import { watchControls } from "../labs/controls.js";
import { fetchFromSite, openFiles, pick, watchDrops } from "../labs/files.js";
import { Frames } from "../labs/frames.js";
import { labStyles } from "../labs/styles.js";
import { LABS } from "../registry.js";
import { download } from "../runtime/files.js";
import { EdgewiseElement } from "../runtime/element.js";
import { describeBrowser, runJobs } from "../runtime/jobs.js";
import { morph } from "../runtime/morph.js";
import { Pause } from "../runtime/pause.js";

/** @typedef {import("../edgewise.js").Lab} Lab */
/** @typedef {import("../registry.js").Request} Request */

const MIN_MILLISECONDS_BETWEEN_DRAWINGS = 150;
const USUAL_WIDTH = 640;

export class LabElement extends EdgewiseElement {
  static styles = [labStyles];

  /** @type {Lab | undefined} */
  #lab;
  /** @type {AbortController | undefined} The run under way; aborting stops it. */
  #run;
  /** @type {IntersectionObserver | undefined} Waits to begin a run that nobody has asked for. */
  #sight;
  /** @type {string[]} What is wrong with the settings. */
  #problems = [];
  /** Why the last action failed. */
  #failure = "";
  #ownStyle = new CSSStyleSheet();
  /** @type {Map<string, HTMLOptionElement>} The reader's own board or puzzle, by the name of its menu. */
  #ownOptions = new Map();
  /** @type {import("../labs/files.js").Source | undefined} Of the files last opened. */
  #source;
  #width = USUAL_WIDTH;
  #size = new ResizeObserver(([{ contentRect }]) => {
    // Hidden, it has no width, and keeps the layout that it had.
    if (contentRect.width === 0 || Math.round(contentRect.width) === this.#width) return;
    this.#width = Math.round(contentRect.width);
    requestAnimationFrame(() => this.#draw());
  });
  #frames = new Frames(this, (seconds) => this.#lab?.tick(seconds) && this.#follow());

  constructor() {
    super();
    this.shadowRoot?.adoptedStyleSheets.push(this.#ownStyle);
    watchControls(this.view, {
      command: (command, control) => this.#press(command, control),
      fieldChanged: (name, value) => this.#act((lab) => lab.fieldChanged(name, value)),
    });
    watchDrops(this, (source) => this.openSource(source));
  }

  connectedCallback() {
    super.connectedCallback();
    this.#size.observe(this.view);
  }

  /** @type {EdgewiseElement["update"]} */
  update(core) {
    if (!this.#lab) this.#ownStyle.replaceSync(core.Lab.style(this.localName));
    this.#lab ??= new core.Lab(this.localName);
    this.#lab.configure(Array.from(this.attributes, ({ name, value }) => [name, value]), describeBrowser());
    this.#sight?.disconnect();
    this.#follow();
  }

  release() {
    this.#abandonRun();
    this.#sight?.disconnect();
    this.#size.disconnect();
    this.#frames.want(false);
    this.#lab?.free();
    this.#lab = undefined;
    this.#problems = [];
  }

  /** Begins a run, and settles when it has ended; or where there is nothing to run, plays. */
  start() {
    return this.#command("start");
  }

  /** Ends a run early: `e2-done` follows, with the results so far. */
  stop() {
    this.#command("stop");
  }

  /** Drops the results. */
  reset() {
    this.#command("reset");
  }

  /** Commands wait for the attributes that were set before them, and take effect in their order.
   * @type {(command: string, control?: HTMLElement) => Promise<void>} */
  async #command(command, control) {
    await this.updated;
    await this.#act((lab) => lab.command(command), control);
  }

  /** @type {(command: string, control: HTMLElement) => Promise<void>} */
  async #press(command, control) {
    await this.#command(command, control);
    const shown = this.#shownInView(this.#failure) ?? this.shadowRoot?.querySelector(".failure");
    if (this.#failure) shown?.scrollIntoView({ block: "nearest" });
  }

  /** For a subclass: acts on the lab, and then draws it. @param {(lab: Lab) => unknown} action */
  useLab(action) {
    return this.#act(action);
  }

  /** @type {(action: (lab: Lab) => unknown, control?: HTMLElement) => Promise<void>} */
  #act(action, control) {
    return this.attempt(async () => {
      const pending = this.#lab && action(this.#lab);
      if (pending) await pending;
      await this.#follow(control);
    });
  }

  /**
   * Brings the element into line with the lab.
   * @param {HTMLElement} [control] The one that was pressed.
   */
  #follow(control, draws = true) {
    /** @type {import("../registry.js").Update | undefined} */
    const update = this.#lab?.takeUpdate();
    if (!update) return;
    const fresh = update.problems.filter((problem) => !this.#problems.includes(problem));
    this.#problems = update.problems;
    if (!update.isRunning) this.#abandonRun();
    this.#frames.want(update.isAnimating);
    if (draws) this.#draw();
    for (const message of fresh) this.emit("e2-error", { message });
    const setsAttributes = update.requests.some((request) => request.do === "setAttribute");
    return Promise.all(update.requests.map((request) => this.#perform(request, control, setsAttributes)));
  }

  /** @type {(request: Request, control: HTMLElement | undefined, setsAttributes: boolean) => unknown} */
  #perform(request, control, setsAttributes) {
    switch (request.do) {
      case "setAttribute":
        return request.value ? this.setAttribute(request.name, request.value) : this.removeAttribute(request.name);
      case "run":
        return setsAttributes ? this.updated.then(() => this.#beginRun(false)) : this.#beginRun(false);
      case "runWhenSeen":
        return this.#runWhenSeen();
      case "stopRun":
        this.#sight?.disconnect();
        return this.#run?.abort();
      case "emit":
        return this.emit(request.event, JSON.parse(request.detail));
      case "copy":
        return copy(request.text, control);
      case "save":
        return download(request.name, new Blob([request.text], { type: request.name.endsWith(".csv") ? "text/csv" : "application/json" }));
      case "pick":
        return this.openSource(() => pick(request.folder));
      case "fetch":
        return this.openSource(() => fetchFromSite(request.path));
      case "reread":
        return this.#source && this.openSource(this.#source);
      case "focus":
        return /** @type {HTMLElement | null} */ (this.view.querySelector(request.selector))?.focus();
      case "reveal":
        return this.updated.then(() => this.view.querySelector(request.selector)?.scrollIntoView({ block: "start" }));
    }
  }

  /** @param {import("../labs/files.js").Source} source */
  openSource(source) {
    return this.#act(async (lab) => {
      const files = await source();
      if (!files) return;
      await openFiles(lab, files);
      this.#source = source;
    });
  }

  #runWhenSeen() {
    this.#sight = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) this.attempt(() => this.#beginRun(true));
    });
    this.#sight.observe(this);
  }

  /** @param {boolean} isUnasked Such a run also waits while it is scrolled out of sight. */
  async #beginRun(isUnasked) {
    const lab = this.#lab;
    if (!lab) return;
    this.#sight?.disconnect();
    this.#abandonRun();
    lab.beginRun();
    const run = (this.#run = new AbortController());
    const pause = new Pause(this, { needsScreen: isUnasked, signal: run.signal });
    const isCurrent = () => this.#run === run;
    this.#drawWhile(isCurrent, pause);
    try {
      await runJobs(lab, { signal: run.signal, pause, isCurrent, onResults: () => this.#follow(undefined, false) });
    } catch (error) {
      if (!isCurrent()) return;
      lab.failRun(/** @type {Error} */ (error).message);
      throw error;
    } finally {
      pause.end();
      if (isCurrent()) this.#follow();
    }
  }

  #abandonRun() {
    this.#run?.abort();
    this.#run = undefined;
  }

  /** Large findings are drawn less often, so that the page stays smooth.
   * @type {(isCurrent: () => boolean, pause: Pause) => Promise<void>} */
  async #drawWhile(isCurrent, pause) {
    while (isCurrent()) {
      const before = performance.now();
      this.#lab?.setElapsed(pause.elapsed);
      this.#draw();
      const rest = Math.max(MIN_MILLISECONDS_BETWEEN_DRAWINGS, 8 * (performance.now() - before));
      await new Promise((resolve) => setTimeout(resolve, rest));
      await pause.over;
    }
  }

  #draw() {
    if (!this.#lab) return;
    const markup = this.#lab.markup(this.#width).replaceAll('href="index.html#', `${hasSite ? "" : "hidden "}href="${explorerUrl("")}`);
    holdingStill(this.view.querySelector(".settings:focus-within, .settings:hover"), () => morph(this.view, markup));
    this.#keepOwnOnOffer();
    this.showFailure(this.#failure);
  }

  /** The library's menus list the reader's own board or puzzle only while it is chosen. */
  #keepOwnOnOffer() {
    for (const menu of this.view.querySelectorAll("select")) {
      const own = menu.querySelector("option[data-own]") ?? this.#ownOptions.get(menu.name);
      if (!own) continue;
      const copy = /** @type {HTMLOptionElement} */ (own.cloneNode(true));
      if (own.parentNode !== menu) menu.append(copy);
      else this.#ownOptions.set(menu.name, Object.assign(copy, { defaultSelected: false, selected: false }));
    }
  }

  /** An error stands at the top only if the lab has no place for it. @param {string} message */
  showFailure(message) {
    this.#failure = message;
    const all = [...new Set([...this.#problems, message])];
    super.showFailure(all.filter((problem) => problem && !this.#shownInView(problem)).join("\n"));
  }

  /** @param {string} message */
  #shownInView(message) {
    return [...this.view.querySelectorAll("[data-problem]")].find((shown) => shown.getAttribute("data-problem") === message);
  }
}

/**
 * Results come and go above the settings, which must stay under the hand that is working them.
 * @type {(settings: Element | null, change: () => void) => void}
 */
function holdingStill(settings, change) {
  const before = settings?.getBoundingClientRect();
  change();
  if (!settings?.isConnected || !before || before.bottom < 0 || before.top > innerHeight) return;
  scrollBy({ top: settings.getBoundingClientRect().top - before.top, behavior: "instant" });
}

/** @type {(text: string, button?: HTMLElement) => Promise<void>} */
async function copy(text, button) {
  if (!navigator.clipboard) throw new Error("This page may not use the clipboard: it is not served over HTTPS.");
  await navigator.clipboard.writeText(text);
  const label = button?.textContent;
  if (!label || label === "Copied") return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
}

/** @param {string} tag One of the library's registry. */
export function defineLab(tag, Base = LabElement) {
  const { settings, switches } = LABS[tag];
  Object.assign(class extends Base {}, { settings, switches }).define(tag);
}
