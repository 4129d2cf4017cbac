// <e2-boards>: a lab that is given its files as a stream, and reads them again for another puzzle.

import { pick } from "../labs/files.js";
import { closest } from "../runtime/dom.js";
import { asInputs, feed, work, written } from "../runtime/feeding.js";
import { download } from "../runtime/files.js";
import { LabElement } from "./lab.js";

/** @typedef {import("../runtime/feeding.js").Input} Input */
/** @typedef {(lab: import("../edgewise.js").Lab, signal: AbortSignal) => unknown} Action */

const MILLISECONDS_BETWEEN_DRAWINGS = 200;
const THUMBNAILS_A_FRAME = 4;
/** @type {Record<string, string>} */
const FILE_NAMES = { links: "boards.txt", csv: "boards.csv", json: "boards.json" };

/** @type {(address: string, signal: AbortSignal) => Promise<Input>} */
async function fetched(address, signal) {
  const response = await fetch(address, { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`Edgewise could not download ${address}${response ? `: the server answered ${response.status}` : ""}.`);
  return { path: new URL(response.url).pathname.replace(/.*\//, "") || address, file: await response.blob() };
}

export class BoardsElement extends LabElement {
  /** `src` is no setting, so that the address of a page of ours cannot set it. */
  static get observedAttributes() {
    return [...super.observedAttributes, "src"];
  }

  /** @type {Input[]} What the reader or a script has added. */
  #added = [];
  /** Whether `src` and `sample` have been cleared away. */
  #isCleared = false;
  #showsSample = false;
  /** Aborting drops every action that is under way or waiting. */
  #actions = new AbortController();
  #queue = Promise.resolve();
  #drawnAt = 0;
  /** @type {import("../edgewise.js").Lab | undefined} */
  #lab;
  #frame = 0;

  constructor() {
    super();
    this.view.addEventListener("click", (event) => this.#press(closest(event, "[data-do]")?.dataset.do ?? ""));
    // The box for pasting is no setting's field.
    this.view.addEventListener("change", (event) => event.target instanceof HTMLTextAreaElement && event.stopPropagation(), true);
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    this.addEventListener("paste", (event) => this.paste(event));
    new MutationObserver(() => (this.#frame ||= requestAnimationFrame(() => this.#drawThumbnails()))).observe(this.view, { childList: true, subtree: true });
  }

  /** Drawing some is itself a change, which leads to the next frame's. */
  #drawThumbnails() {
    this.#frame = 0;
    for (const place of [...this.view.querySelectorAll("[data-art]:empty")].slice(0, THUMBNAILS_A_FRAME)) {
      place.innerHTML = this.#lab?.art(`${place.getAttribute("data-art")}`) ?? "";
    }
  }

  /** @type {LabElement["update"]} */
  update(core, changed) {
    super.update(core, changed);
    if (changed.has("src") && this.hasAttribute("src")) this.#isCleared = false;
    if (["puzzle", "src", "sample"].some((name) => changed.has(name))) this.#readAll();
    else this.#change(() => {});
  }

  release() {
    this.#actions.abort();
    this.#lab = undefined;
    super.release();
  }

  /** Reads more boards, and settles once they are shown. @param {unknown} sources */
  add(sources) {
    return this.#add(asInputs(sources));
  }

  async clear() {
    await this.updated;
    this.#added = [];
    this.#isCleared = true;
    await this.#readAll();
  }

  /** Takes what was pasted, unless that was into a field. @param {ClipboardEvent} event */
  paste(event) {
    const [target] = event.composedPath();
    if (event.defaultPrevented || target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0) this.add(files);
    this.#take(event, event.clipboardData);
  }

  /** @type {LabElement["openSource"]} */
  openSource(source) {
    return source().then((files) => files && this.#add(files), (error) => this.fail(error));
  }

  /** Files come by another way. @type {(event: Event, data: DataTransfer | null) => void} */
  #take(event, data) {
    event.preventDefault();
    if (!data?.types.includes("Files")) this.#addText(data?.getData("text/plain") ?? "");
  }

  /** @param {string} text */
  #addText(text) {
    if (text.trim()) this.#add([{ path: "pasted", file: new Blob([text]) }]);
  }

  /** @param {string} words */
  #press(words) {
    const [verb, format] = words.split(" ");
    const box = /** @type {HTMLTextAreaElement} */ (this.view.querySelector("textarea"));
    switch (verb) {
      case "files":
      case "folder":
        return this.openSource(() => pick(verb === "folder", ""));
      case "gallery":
        return this.add("gallery");
      case "clear":
        return this.clear();
      case "paste":
        this.#addText(box.value);
        return void (box.value = "");
      case "save":
        return this.#enqueue(async (lab, signal) => download(FILE_NAMES[format], await written(lab, format, signal)));
    }
  }

  /** @param {Input[]} inputs */
  async #add(inputs) {
    await this.updated;
    this.#added = this.#added.concat(inputs);
    // Families are numbered anew.
    this.removeAttribute("family");
    await (this.#showsSample ? this.#readAll() : this.#change((lab, signal) => this.#feed(lab, inputs, signal)));
  }

  #readAll() {
    const [added, addresses] = [this.#added, (!this.#isCleared && this.getAttribute("src")?.match(/\S+/g)) || []];
    const showsSample = (this.#showsSample = this.hasAttribute("sample") && !this.#isCleared && added.length + addresses.length === 0);
    this.#actions.abort();
    this.#actions = new AbortController();
    return this.#change(async (lab, signal) => {
      lab.command("clear");
      if (showsSample) return lab.command("gallery sample");
      const files = await Promise.all(addresses.map((address) => fetched(address, signal)));
      await this.#feed(lab, [...files, ...added], signal);
    });
  }

  /** @type {(lab: import("../edgewise.js").Lab, inputs: Input[], signal: AbortSignal) => Promise<void>} */
  #feed(lab, inputs, signal) {
    return feed(lab, inputs, signal, () => {
      if (performance.now() - this.#drawnAt < MILLISECONDS_BETWEEN_DRAWINGS) return;
      this.#drawnAt = performance.now();
      this.useLab(() => {});
    });
  }

  /** What was read before a failure is still shown. @param {Action} action */
  #change(action) {
    return this.#enqueue(async (lab, signal) => {
      const failure = await Promise.resolve(action(lab, signal)).then(() => undefined, (error) => error);
      await work(lab, signal);
      await this.useLab(() => {});
      if (failure) throw failure;
      const summary = lab.summary();
      if (summary) this.emit("e2-done", JSON.parse(summary));
    });
  }

  /** Actions take effect one at a time, in their order. @param {Action} action */
  #enqueue(action) {
    const { signal } = this.#actions;
    /** @param {import("../edgewise.js").Lab} lab */
    const act = async (lab) => {
      this.#lab = lab;
      try {
        await action(lab, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    };
    return (this.#queue = this.#queue.then(() => (signal.aborted ? undefined : this.useLab(act))));
  }
}
