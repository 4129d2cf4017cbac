// Plays, pauses and steps something that advances by whole steps. Its buttons are `Playing::controls` in Rust.

/** Of each frame, the time that the steps may take. */
const WORK_MILLISECONDS = 11;
/** Faster than the eye can follow, fewer pictures leave more time for the work. */
const BLUR_MILLISECONDS = 80;
const REDUCED_MOTION_MILLISECONDS = 1000;

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @typedef {object} Show
 * @property {(steps: number) => boolean} advance Says whether there is more to come; asked with 0 steps too.
 * @property {() => void} restart
 * @property {() => void} [onEnd]
 * @property {string} speed Steps a second, unless the element's `speed` attribute gives another number, "full" or "rising".
 * @property {number} [batch] So many steps take a millisecond at most.
 */

/** An element keeps it as `player`, lists `speed` among its settings, and pauses it on release. */
export class Player {
  isPlaying = false;
  #host;
  #show;
  #frame = 0;
  #steps = 0;
  /** Paused on purpose, and not just for a change of settings. */
  #isHeld = false;
  /** Out of sight, it waits. */
  #sight = new IntersectionObserver((entries) => {
    cancelAnimationFrame(this.#frame);
    if (this.isPlaying && entries.at(-1)?.isIntersecting) this.#loop();
  });

  /** @param {import("./lab.js").LabElement} host @param {Show} show */
  constructor(host, show) {
    this.#host = host;
    this.#show = show;
  }

  get #speed() {
    return this.#host.getAttribute("speed")?.trim() || this.#show.speed;
  }

  /** Rising, it nearly triples each second, which suits a logarithmic time axis. */
  get #stepsASecond() {
    return this.#speed === "full" ? 1e12 : this.#speed === "rising" ? 5 + this.#steps : Number(this.#speed);
  }

  /** Rust's `Playing`. */
  get state() {
    return { is_playing: this.isPlaying, speed: this.#speed };
  }

  /** Throws if the `speed` attribute makes no sense. */
  check() {
    if (this.#stepsASecond > 0 && this.#stepsASecond < Infinity) return;
    this.pause();
    throw new Error(`speed takes a number of steps a second, full or rising, not “${this.#speed}”`);
  }

  play() {
    this.check();
    if (!this.#show.advance(0)) this.restart();
    [this.isPlaying, this.#isHeld] = [true, false];
    this.#sight.observe(this.#host);
    this.#host.draw();
  }

  /** For `autostart`: nothing moves by itself for a reader who has asked for less motion. */
  autoplay() {
    if (!prefersReducedMotion() && !this.#isHeld) this.play();
  }

  pause() {
    this.isPlaying = false;
    this.#sight.disconnect();
    cancelAnimationFrame(this.#frame);
    this.#host.redraw();
  }

  toggle() {
    if (this.isPlaying) this.#hold();
    else this.play();
  }

  #hold() {
    this.pause();
    this.#isHeld = true;
  }

  /** An element's `start`, `stop` and `reset`. They take effect in the order of their calls, though a start must wait. */
  async start() {
    await this.#host.updated;
    this.#host.guard(() => this.play());
  }

  stop() {
    this.#hold();
    this.#host.updated.then(() => this.#hold());
  }

  reset() {
    this.restart();
    this.#host.updated.then(() => this.pause());
  }

  step() {
    this.#hold();
    this.#advance(1);
  }

  restart() {
    this.pause();
    this.#steps = 0;
    this.#show.restart();
  }

  /** @param {number} steps */
  #advance(steps) {
    this.#steps += steps;
    if (this.#show.advance(steps)) return;
    this.pause();
    this.#show.onEnd?.();
  }

  #loop() {
    let [owed, last, drawn, isStale] = [1, performance.now(), -Infinity, false];
    const tick = () => {
      const now = performance.now();
      const speed = this.#stepsASecond;
      // A hidden tab gets no frames, and has nothing to catch up on.
      owed += (speed * Math.min(now - last, 250)) / 1000;
      last = now;
      while (owed >= 1 && this.isPlaying && performance.now() < now + WORK_MILLISECONDS) {
        const steps = Math.min(Math.floor(owed), this.#show.batch ?? 1);
        this.#advance(steps);
        [owed, isStale] = [owed - steps, true];
      }
      owed %= 1;
      const rest = prefersReducedMotion() ? REDUCED_MOTION_MILLISECONDS : speed > 60 ? BLUR_MILLISECONDS : 0;
      if (isStale && now >= drawn + rest) {
        this.#host.draw();
        [drawn, isStale] = [now, false];
      }
      if (this.isPlaying) this.#frame = requestAnimationFrame(() => this.#host.guard(tick));
    };
    this.#frame = requestAnimationFrame(() => this.#host.guard(tick));
  }
}
