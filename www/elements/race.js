// <e2-race>: fill orders side by side on one puzzle, and their medians over many.

import { OrderedStudyElement } from "../labs/ordered-study.js";
import { Player } from "../labs/player.js";

const SECTIONS = ["live", "medians"];

export class RaceElement extends OrderedStudyElement {
  static study = "race";
  static settings = [...OrderedStudyElement.settings, "show", "speed"];

  /** @type {import("../edgewise.js").Watching | undefined} */
  #watching;
  #raced = "";
  player = new Player(this, {
    advance: (steps) => this.#watching?.advance(steps) ?? false,
    restart: () => this.#watching?.restart(),
    speed: "rising",
    batch: 1000,
  });

  get #sections() {
    return this.sections(SECTIONS);
  }

  get showsStudy() {
    return this.#sections.has("medians");
  }

  /** @type {OrderedStudyElement["update"]} */
  update(core, changed) {
    this.checkSections(SECTIONS);
    super.update(core, changed);
    this.player.check();
    const race = this.#sections.has("live") ? ["orders", "size", "colours", "cap", "seed"].map((name) => this.setting(name)).join(" ") : "";
    if (race === this.#raced) return;
    const wasPlaying = this.player.isPlaying;
    this.#dropRace();
    if (race) this.#watching = core.Watching.ofRace(this.query);
    this.#raced = race;
    if (race && wasPlaying) this.player.play();
    else if (race && this.hasAttribute("autostart")) this.player.autoplay();
    this.draw();
  }

  release() {
    super.release();
    this.#dropRace();
  }

  /** @param {number} width */
  markup(width) {
    return (this.#watching?.race(this.player.state, width) ?? "") + super.markup(width);
  }

  nextPuzzle() {
    this.setAttribute("seed", String(Number(this.setting("seed").replaceAll(",", "")) + 1));
    this.player.restart();
    this.player.autoplay();
  }

  #dropRace() {
    this.#watching?.free();
    [this.#watching, this.#raced] = [undefined, ""];
    this.player.restart();
  }
}

RaceElement.define("e2-race");
