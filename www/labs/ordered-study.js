// A study that compares fill orders. Its `order` attribute adds one to their list, so that a page can pass on the reader's own.

import { PlayedStudyElement } from "./played-study.js";

export class OrderedStudyElement extends PlayedStudyElement {
  static settings = [...PlayedStudyElement.settings, "order"];

  /** What `order` last put in the list, to be taken out when it changes. */
  #added = "";

  /** Whether anything on show uses the list. */
  get listsOrders() {
    return true;
  }

  /** @type {PlayedStudyElement["update"]} */
  update(core, changed) {
    const usual = new Map(core.studyDefaults(this.studyName)).get("orders");
    if (usual && this.listsOrders && changed.has("order")) this.#listOrder(core, usual);
    super.update(core, changed);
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
