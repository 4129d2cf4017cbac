// A study that compares fill orders. Its `order` attribute adds one to their list, so that a page can pass on the reader's own.

import { StudyElement } from "./study.js";

export class OrderedStudyElement extends StudyElement {
  static settings = [...StudyElement.settings, "order"];

  /** What `order` last put in the list, to be taken out when it changes. */
  #added = "";
  /** @type {import("./player.js").Player | undefined} For a subclass that also shows searches at work. */
  player;

  /** Whether anything on show uses the list. */
  get listsOrders() {
    return true;
  }

  /** @type {StudyElement["update"]} */
  update(core, changed) {
    const usual = new Map(core.studyDefaults(this.studyName)).get("orders");
    if (usual && this.listsOrders && changed.has("order")) this.#listOrder(core, usual);
    super.update(core, changed);
  }

  /** Runs the study, or where that is not shown, plays the searches. */
  async start() {
    if (this.showsStudy) return super.start();
    await this.updated;
    this.player?.play();
  }

  stop() {
    super.stop();
    this.player?.pause();
  }

  reset() {
    this.player?.restart();
    super.reset();
  }

  /** @type {(core: import("../core.js").Core, usual: string) => void} */
  #listOrder(core, usual) {
    const before = (this.getAttribute("orders") || usual).split(",").map((name) => name.trim());
    const list = before.filter((name) => name !== this.#added);
    const text = this.getAttribute("order")?.trim();
    const order = text && core.spellOrder(text);
    const isDrawn = order?.includes(".");
    const isListed = !order || list.includes(order) || (list.includes("all") && !isDrawn);
    this.#added = order && (isDrawn || !isListed) ? order : "";
    const after = (isListed ? list : [...list, order]).join(",");
    if (after === usual) this.removeAttribute("orders");
    else if (after !== before.join(",")) this.setAttribute("orders", after);
  }
}
