// <e2-repair>: one run of destroy and repair to watch and to alter, and the study of its variants.

import { LabElement } from "../labs/lab.js";
import { PlayedStudyElement } from "../labs/played-study.js";
import { Player } from "../labs/player.js";
import { css } from "../runtime/theme.js";

const SECTIONS = ["watch", "study"];
/** Up to this many steps a second, a step is a frame of one iteration. */
const FASTEST_SLOW_MOTION = 5;
/** One board needs several runs to give an interval. */
const RUNS_ON_ONE_BOARD = "5";

const styles = css`
  .subjects, .decisions { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(9.5em, 45%), 1fr)); align-items: start; gap: 0.6em; }
  .subjects select, .decisions select { width: 100%; min-width: 0; }
  .decisions { padding: 0.6em; border: 1px solid var(--line); border-radius: var(--radius); }
  .amount { display: flex; align-items: center; gap: 0.4em; margin-top: 0.35em; color: var(--muted); font-size: 0.85em; }
  .amount input { width: 5.5em; min-width: 0; }
  .recipe { margin: 0; color: var(--muted); font-size: 0.85em; }
  .recipe code { color: var(--ink); overflow-wrap: anywhere; }
  .watch > .columns { margin-top: 1em; }
  .stages { display: flex; margin: 0; padding: 0; list-style: none; font-size: 0.85em; }
  .stages li { flex: 1 1 auto; margin-right: -6px; padding: 0.3em 1.1em; background: color-mix(in srgb, var(--ink) 7%, var(--panel)); text-align: center; white-space: nowrap; clip-path: polygon(0 0, calc(100% - 9px) 0, 100% 50%, calc(100% - 9px) 100%, 0 100%, 9px 50%); }
  .stages li:last-child { margin: 0; }
  .stages [aria-current] { background: var(--ink); color: var(--panel); }
  .watch + .study::before { content: "The study: each variant on each puzzle"; display: block; margin-bottom: 0.6em; font-size: 1.1em; font-weight: 600; }
  @container (width < 480px) { .subjects > :last-child { grid-column: 1 / -1; } }
  .stages + .status { min-height: 1.45em; margin: 0.5em 0; }
  @container (width < 480px) or (720px <= width < 980px) { .stages + .status { min-height: 2.9em; } }
  .watch dl.figures { justify-content: space-between; gap: 0.4em 1em; margin: 0 0 0.4em; }
  .watch dl.figures a { font-size: 0.75em; font-weight: 400; }
`;

export class RepairElement extends PlayedStudyElement {
  static study = "repair";
  static settings = [...PlayedStudyElement.settings, "show", "speed", "watch"];
  static styles = [...LabElement.styles, styles];

  /** @type {import("../edgewise.js").Repairing | undefined} */
  #repairing;
  /** @type {(() => import("../edgewise.js").Repairing) | undefined} */
  #make;
  #watched = "";
  #timer = 0;
  /** @type {Player} */
  player = new Player(this, {
    advance: (steps) => {
      const isSlow = !this.player.isPlaying || Number(this.player.state.speed) <= FASTEST_SLOW_MOTION;
      return this.#repairing?.advance(steps, isSlow) ?? false;
    },
    restart: () => this.#begin(),
    speed: "3",
    batch: 2000,
  });

  get showsStudy() {
    return this.sections(SECTIONS).has("study");
  }

  get fieldsElsewhere() {
    return this.#repairing ? ["board", "puzzle"] : [];
  }

  /** @type {PlayedStudyElement["update"]} */
  update(core, changed) {
    this.checkSections(SECTIONS);
    // A bad setting of one half leaves the other standing.
    try {
      super.update(core, changed);
    } finally {
      this.#updateWatched(core);
    }
  }

  /** @param {import("../core.js").Core} core */
  #updateWatched(core) {
    this.player.check();
    const variant = this.getAttribute("watch")?.trim() || this.setting("variant").split(",")[0].replace(/^\s*all\s*$/i, "");
    const watched = this.sections(SECTIONS).has("watch") ? [variant, ...["board", "puzzle", "seed"].map((name) => this.setting(name))].join(" ") : "";
    if (watched === this.#watched) return;
    const { query, player } = this;
    const wasPlaying = player.isPlaying;
    this.#drop();
    try {
      this.#make = watched ? () => new core.Repairing(query, variant) : undefined;
      this.#begin();
      this.#watched = watched;
      if (watched && wasPlaying) player.play();
      else if (watched && this.hasAttribute("autostart")) player.autoplay();
    } finally {
      this.drawAfresh();
    }
  }

  #begin() {
    this.#repairing?.free();
    this.#repairing = undefined;
    this.#repairing = this.#make?.();
    this.#prepare();
  }

  /** A search for the start is made in moments, between which the page stays alive. */
  #prepare() {
    clearTimeout(this.#timer);
    if (this.#repairing?.prepare() === false) this.#timer = setTimeout(() => this.#prepare());
    else this.redraw();
  }

  #drop() {
    this.player.pause();
    [this.#make, this.#watched] = [undefined, ""];
    this.#begin();
  }

  release() {
    super.release();
    this.#drop();
  }

  /** @param {number} width */
  markup(width) {
    return (this.#repairing?.markup(this.player.state, this.showsStudy, width) ?? "") + super.markup(width);
  }

  /** @param {HTMLInputElement} field */
  fieldChanged(field) {
    const { change } = field.dataset;
    if (change) this.attempt(() => this.setAttribute("watch", this.#repairing?.changed(change + field.value) ?? ""));
    else super.fieldChanged(field);
    // A board chosen from the menu brings its own puzzle, and a puzzle starts afresh.
    if (field.name === "board") this.removeAttribute("puzzle");
    if (field.name === "puzzle") this.removeAttribute("board");
  }

  /** Enters the watched variant in the study, and runs that. */
  race() {
    const [own, listed] = [this.#repairing?.variant() ?? "", this.setting("variant").split(",")];
    this.setAttribute("variant", [own, ...listed.filter((name) => name.trim() !== own)].join(","));
    this.removeAttribute("work");
    if ((this.setting("board") || this.setting("puzzle")) && !this.hasAttribute("runs")) this.setAttribute("runs", RUNS_ON_ONE_BOARD);
    this.player.pause();
    this.view.querySelector(".study")?.scrollIntoView({ block: "start" });
    return this.start();
  }

  /** @param {HTMLElement} button */
  copyWatched(button) {
    return this.copy(this.#repairing?.command() ?? "", button);
  }

  restoreDefaults() {
    super.restoreDefaults();
    this.removeAttribute("watch");
  }
}

RepairElement.define("e2-repair");
