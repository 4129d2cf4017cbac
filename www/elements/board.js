// <e2-board>: a board and its breaks; read-only unless it is `editable`.

import { watchControls } from "../explorer/controls.js";
import { Gestures } from "../explorer/gestures.js";
import { BOARD_HELP, boardCommand, undoCommand } from "../explorer/keys.js";
import { Session } from "../explorer/session.js";
import { boardStyles, partStyles } from "../explorer/styles.js";
import { Viewport } from "../explorer/viewport.js";
import { EdgewiseElement } from "../runtime/element.js";

/** Each means what it does in the explorer's address. */
export const VIEW_ATTRIBUTES = ["show", "order", "turn", "zoom", "cell", "region", "motif", "emphasis"];

const HINT = "Choose a cell, or drag a piece.";

/** @type {(name: string, properties?: object) => HTMLElement} */
function box(name, properties) {
  const element = Object.assign(document.createElement("div"), { className: name }, properties);
  element.part.add(name);
  return element;
}

export class BoardElement extends EdgewiseElement {
  static settings = ["board", "puzzle", "compare", ...VIEW_ATTRIBUTES];
  /** `bare` leaves out the caption, the tray and the compared board, for a page that shows its own. */
  static switches = ["editable", "bare"];
  static styles = [partStyles, boardStyles];
  /** The attributes that hold the board, and the one beside it. */
  static boards = ["board", "compare"];

  /** @type {Session | undefined} For the explorer's page; no part of the element's public surface. */
  session;
  #viewport = new Viewport(box("viewport"));
  /** For the explorer's page too. */
  gestures = new Gestures(this.#viewport, /** @type {ShadowRoot} */ (this.shadowRoot), () => this.#edited);
  #stage = box("stage");
  #toolbar = box("toolbar", { role: "toolbar", ariaLabel: "Board tools" });
  #comparison = box("other-board");
  #status = box("status", { role: "status" });
  #caption = box("caption");
  #tray = box("tray");
  #revision = -1;
  /** @type {{ address: string, steps: string } | undefined} Edits outlast a move within the page. */
  #parked;

  constructor() {
    super();
    const boards = box("boards");
    this.#stage.append(this.#viewport.element, this.#toolbar);
    boards.append(this.#stage, this.#comparison);
    this.view.append(boards, this.#status, this.#caption, this.#tray);
    this.view.hidden = true;
    this.gestures.watchPieces(this.#tray);
    watchControls(this.view, (command) => this.#edited?.run(command), () => this.focus());
    this.view.addEventListener("keydown", (event) => this.#key(event));
  }

  get #class() {
    return /** @type {typeof BoardElement} */ (this.constructor);
  }

  get needsCore() {
    return this.hasAttribute("editable");
  }

  /** Draws the board now, even far from the screen. */
  start() {
    return this.updated;
  }

  /** A board runs nothing; this is for scripts that treat all elements alike. */
  stop() {}

  /** Drops every edit. */
  reset() {
    this.release();
    this.#parked = undefined;
    this.updateAll();
  }

  get #edited() {
    return this.hasAttribute("editable") && this.session?.canEdit ? this.session : undefined;
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#viewport.element.focus(options);
  }

  /** @type {EdgewiseElement["attributeChangedCallback"]} */
  attributeChangedCallback(name, before, after) {
    if (before !== after && this.#class.settings.includes(name)) this.#parked = undefined;
    super.attributeChangedCallback(name, before, after);
  }

  /** @type {EdgewiseElement["update"]} */
  update(core, changed) {
    if (this.needsCore && !this.session?.canEdit) this.release();
    const session = this.session ?? new Session(core);
    const isNew = session !== this.session;
    const hasNewBoard = isNew || changed.has(this.#class.boards[0]) || changed.has("puzzle");
    try {
      if (hasNewBoard) this.#load(session.explorer);
    } catch (error) {
      if (isNew) session.explorer.free();
      throw error;
    }
    if (isNew) session.addEventListener("change", () => this.#draw(session));
    this.session = session;
    try {
      if (!this.#parked) this.#look(session.explorer, hasNewBoard ? new Set(isNew ? this.#class.settings : [...changed, ...this.getAttributeNames()]) : changed);
    } finally {
      this.#parked = undefined;
      session.change(() => {});
    }
  }

  release() {
    const explorer = this.#edited?.explorer;
    if (explorer) this.#parked = { address: explorer.address(), steps: explorer.undoSteps() };
    this.gestures.cancel();
    this.session?.explorer.free();
    this.session = undefined;
    this.#revision = -1;
  }

  /** @param {import("../edgewise.js").Explorer} explorer */
  #load(explorer) {
    explorer.load(this.#parked?.address ?? this.getAttribute(this.#class.boards[0]), this.#parked ? null : this.getAttribute("puzzle"));
    if (!this.#parked) return;
    explorer.open(this.#parked.address, false);
    explorer.restoreUndoSteps(this.#parked.steps);
  }

  /** @type {(explorer: import("../edgewise.js").Explorer, changed: Set<string>) => void} */
  #look(explorer, changed) {
    const other = this.#class.boards[1];
    for (const name of VIEW_ATTRIBUTES.filter((name) => changed.has(name))) explorer.setLook(name, this.getAttribute(name));
    if (changed.has(other)) explorer.loadCompared(this.getAttribute(other), this.getAttribute("puzzle"));
  }

  /** @param {Session} session */
  #draw(session) {
    const { status, refusal } = session;
    const [isEditable, isBare] = [Boolean(this.#edited), this.hasAttribute("bare")];
    const frame = this.#viewport.element;
    /** @type {[HTMLElement, string, boolean][]} */
    const parts = [
      [frame, "picture", true],
      [this.#toolbar, "toolbar", isEditable],
      [this.#comparison, "comparison", !isBare],
      [this.#caption, "caption", !isBare],
      [this.#tray, "tray", isEditable && !isBare],
    ];
    for (const [container, part, isShown] of parts) {
      container.hidden = !isShown;
      if (isShown) session.drawPart(container, part);
    }
    // Beside a compared board, the caption must stay under its own.
    if (!isEditable && this.#caption.parentNode !== this.#stage) this.#stage.append(this.#caption);
    if (isEditable && this.#caption.parentNode === this.#stage) this.#tray.before(this.#caption);
    this.view.hidden = false;
    this.#viewport.follow(status);

    this.#stage.classList.toggle("editable", isEditable);
    frame.classList.toggle("selecting", status.selecting);
    frame.classList.toggle("holding", status.holding);
    Object.assign(frame, { role: isEditable ? "application" : null, ariaLabel: isEditable ? BOARD_HELP : null });
    // Setting it again while it has the focus would force a layout.
    if (!isEditable) frame.removeAttribute("tabindex");
    else if (!frame.hasAttribute("tabindex")) frame.tabIndex = 0;
    Object.assign(this.#status, { hidden: !isEditable, textContent: refusal || status.notice || HINT });
    this.#status.classList.toggle("bad", refusal !== "");

    if (status.revision === this.#revision) return;
    this.#revision = status.revision;
    this.emit("e2-change", session.explorer.report());
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const session = this.#edited;
    if (!session) return;
    const isOnBoard = event.target === this.#viewport.element;
    const command = undoCommand(event) ?? (isOnBoard ? boardCommand(event, session.status.zoom) : undefined);
    if (!command) return;
    event.preventDefault();
    session.run(command);
  }
}

BoardElement.define("e2-board");
