// <e2-bits>: four running demos of how a program holds the pieces.

import { Demos } from "../edgewise.js";
import { LabElement } from "../labs/lab.js";
import { Player } from "../labs/player.js";
import { css } from "../runtime/theme.js";

/** The starter. */
const USUAL_PIECE = "139";

const styles = css`
  .narrow { width: 6em; }
  .demos { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 290px), 1fr)); gap: 12px; margin-top: 1em; }
  .demo { display: flex; flex-direction: column; gap: 0.5em; min-width: 0; padding: 0.7em 0.8em; border: 1px solid var(--line); border-radius: var(--radius); }
  .demo.filter { grid-column: 1 / -1; }
  .demo p { margin: auto 0 0; color: var(--muted); font-size: 0.9em; }
  .head { display: flex; align-items: baseline; justify-content: space-between; }
  .head button { white-space: nowrap; }
  .tiles { display: flex; align-items: center; justify-content: center; gap: 0.6em; margin: 0.2em 0; font-size: 1.5em; }
  .tiles.touching { gap: 2px; }
  .tiles svg { width: 92px; }
  .e2-piece { border-radius: 3px; }
  .bytes { display: grid; grid-template-columns: repeat(4, 1fr); gap: 3px; text-align: center; }
  .bytes > * { display: grid; padding: 2px 0 3px; border-radius: 4px; background: color-mix(in srgb, var(--ink) 6%, var(--panel)); }
  .bytes code { font-size: 12px; }
  .bytes .marked { box-shadow: inset 0 0 0 2px var(--accent); }
  .colour { display: inline-flex; align-items: center; gap: 0.25em; vertical-align: middle; }
  .colour svg { width: 1.5em; }
  .comparison { display: flex; align-items: center; justify-content: center; gap: 0.6em; padding: 0.4em 0; font-size: 1.2em; }
  .good strong { color: var(--good); }
  .bad strong { color: var(--bad); }

  .masks { display: grid; grid-template-columns: 9.5em minmax(0, 1fr); align-items: center; gap: 0.35em 0.6em; font-size: 0.9em; }
  @container (width < 600px) { .masks { grid-template-columns: minmax(0, 1fr); gap: 0.15em; } }
  .sixteen { display: grid; grid-template-columns: repeat(16, minmax(0, 1fr)); justify-items: center; }
  .sixteen svg { width: 85%; }
  .mask { display: block; width: 100%; height: 18px; }
  .result { color: var(--good); }
  @container (width >= 600px) { .result { padding-top: 0.35em; border-top: 1px solid var(--ink); } }
  .survivors { display: flex; flex-wrap: wrap; gap: 1em; min-height: 52px; font-size: 0.9em; }
  .survivors span { display: flex; align-items: center; gap: 0.5em; }
  .survivors svg { width: 52px; }
`;

export class BitsElement extends LabElement {
  static settings = ["piece", "show", "speed"];
  static switches = ["autostart"];
  static styles = [...LabElement.styles, styles];

  /** @type {Demos | undefined} */
  #demos;
  player = new Player(this, {
    advance: (steps) => (this.#demos?.advance(steps), true),
    restart: () => this.#demos?.restart(),
    speed: "0.5",
  });

  /** @type {LabElement["update"]} */
  update(_core, changed) {
    this.checkSections(Demos.names());
    this.player.check();
    if (changed.has("piece") || !this.#demos) {
      const demos = new Demos(this.getAttribute("piece")?.trim() || USUAL_PIECE);
      this.#demos?.free();
      this.#demos = demos;
    }
    if (changed.has("autostart") && this.hasAttribute("autostart")) this.player.autoplay();
    this.draw();
  }

  release() {
    this.player.pause();
    this.#demos?.free();
    this.#demos = undefined;
  }

  markup() {
    return this.#demos?.markup([...this.sections(Demos.names())].join(" "), this.player.state);
  }

  start() {
    return this.player.start();
  }

  stop() {
    this.player.stop();
  }

  reset() {
    this.player.reset();
  }

  /** @param {HTMLButtonElement} button */
  stepDemo({ value }) {
    this.player.pause();
    this.#demos?.advance(1, Number(value));
  }
}

BitsElement.define("e2-bits");
