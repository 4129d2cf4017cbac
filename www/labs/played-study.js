// A study with something to watch beside it. The `show` attribute may leave either out.

import { StudyElement } from "./study.js";

export class PlayedStudyElement extends StudyElement {
  /** @type {import("./player.js").Player | undefined} */
  player;

  /** Runs the study, or where that is not shown, plays. */
  async start() {
    if (this.showsStudy) return super.start();
    await this.player?.start();
  }

  stop() {
    super.stop();
    this.player?.stop();
  }

  reset() {
    this.player?.reset();
    super.reset();
  }
}
