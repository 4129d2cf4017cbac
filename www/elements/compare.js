// <e2-compare>: two boards side by side, with what they share veiled.

import { BoardElement, VIEW_ATTRIBUTES } from "./board.js";

export class CompareElement extends BoardElement {
  static settings = ["first", "second", "puzzle", ...VIEW_ATTRIBUTES];
  /** @type {string[]} */
  static switches = [];
  static boards = ["first", "second"];

  /** @type {BoardElement["update"]} */
  update(core, changed) {
    const missing = CompareElement.boards.find((name) => !this.getAttribute(name));
    if (missing) throw new Error(`A comparison needs a board in its “${missing}” attribute.`);
    super.update(core, changed);
  }
}

CompareElement.define("e2-compare");
