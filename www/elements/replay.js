// <e2-replay>: the backtracker rebuilds a known board, or stops where its cap on breaks bars the way.

import { LabElement } from "../labs/lab.js";
import { Player } from "../labs/player.js";
import { download } from "../runtime/download.js";
import { css } from "../runtime/theme.js";

const REPLAY_SETTINGS = "board puzzle order turn frame breaks-per-cell ranking guide exact-tail restart-every restarts seed".split(" ");

const replayStyles = css`
  .scrubber { flex: 1 1 14em; font-variant-numeric: tabular-nums; }
  .scrubber input { width: 100%; height: 2.25em; margin: 0; }
  .replay > .status { margin-bottom: 0.7em; }
  @container (width < 720px) { .replay > .status { min-height: 2.9em; } }
  .summary { margin-top: 0.9em; }
  .summary p { max-width: 62em; margin: 0.3em 0; }
  .summary.rebuilt { border-color: var(--good); }
  .summary.failed { border-color: var(--bad); }
  .routes { margin-top: 1em; }
  .routes table { max-width: 46em; }
  .routes :is(td, th[scope="colgroup"], thead tr + tr th) { padding: 0.15em 0.1em; text-align: center; }
  .routes thead tr + tr th { position: static; }
  .routes td:nth-of-type(4n + 1), .routes [scope="colgroup"], .routes thead tr + tr th:nth-child(4n + 1) { border-left: 1px solid var(--line); }
  .routes button { width: 26px; min-height: 26px; padding: 0; border: 2px solid transparent; border-radius: 50%; color: var(--muted); }
  .routes button.enough { border-color: var(--good); color: var(--ink); font-weight: 600; }
  .routes button[aria-current] { background: var(--accent); color: var(--on-accent); }
`;

export class ReplayElement extends LabElement {
  static settings = [...REPLAY_SETTINGS, "speed"];
  static switches = ["autostart"];
  static styles = [...LabElement.styles, replayStyles];

  /** @type {import("../edgewise.js").Replaying | undefined} */
  #replaying;
  /** Whether `e2-done` is still to be fired for this pass. */
  #isUnfinished = true;
  player = new Player(this, {
    advance: (steps) => this.#replaying?.advance(steps) ?? false,
    restart: () => this.#seek(0),
    onEnd: () => this.#finish(),
    speed: "30",
    batch: 200,
  });

  constructor() {
    super();
    this.view.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement && target.type === "range")) return;
      this.player.pause();
      this.#seek(target.valueAsNumber);
    });
  }

  /** @type {LabElement["update"]} */
  update(core, changed) {
    const isNew = REPLAY_SETTINGS.some((name) => changed.has(name));
    const wasPlaying = this.player.isPlaying;
    if (isNew) {
      this.release();
      const settings = REPLAY_SETTINGS.map((name) => [name, this.getAttribute(name)?.trim() ?? ""]);
      [this.#replaying, this.#isUnfinished] = [new core.Replaying(Object.fromEntries(settings)), true];
    }
    this.draw();
    this.#replaying?.report();
    this.player.check();
    if (isNew && wasPlaying) this.player.play();
    else if ((isNew || changed.has("autostart")) && this.hasAttribute("autostart")) this.player.autoplay();
  }

  release() {
    this.player.pause();
    this.#replaying?.free();
    this.#replaying = undefined;
  }

  /** @param {number} width */
  markup(width) {
    return this.#replaying?.markup(this.player.state, width);
  }

  /** A board from the menu brings its own puzzle. @param {HTMLInputElement} field */
  fieldChanged(field) {
    if (field.name === "board") this.removeAttribute("puzzle");
    super.fieldChanged(field);
  }

  /** Plays on, or again from the start. */
  async start() {
    await this.updated;
    if (this.#replaying) await this.attempt(() => this.#replaying?.report() && this.player.play());
  }

  stop() {
    this.player.stop();
  }

  reset() {
    this.player.reset();
  }

  /** @param {HTMLElement} button */
  takeRoute({ dataset }) {
    for (const name of ["order", "frame", "turn"]) this.setAttribute(name, dataset[name] ?? "");
    this.view.querySelector(".controls")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} button */
  copyCommand(button) {
    return this.copy(this.#replaying?.command() ?? "", button);
  }

  saveJson() {
    download("replay.json", new Blob([JSON.stringify(this.#replaying?.report())], { type: "application/json" }));
  }

  /** @param {number} position */
  #seek(position) {
    this.#replaying?.seek(position);
    if (this.#replaying?.advance(0)) this.#isUnfinished = true;
    else this.#finish();
  }

  #finish() {
    if (!this.#isUnfinished || !this.#replaying) return;
    this.#isUnfinished = false;
    this.draw();
    this.emit("e2-done", this.#replaying.report());
  }
}

ReplayElement.define("e2-replay");
