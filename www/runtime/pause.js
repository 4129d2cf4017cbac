// Holds a run in the workers, and its clock, while nobody can see its element.

export class Pause {
  /** @type {Promise<void> | undefined} Settles when work may go on; nothing while it may. */
  over;
  #element;
  #needsScreen;
  #isOnScreen = true;
  #hasEnded = false;
  #resume = () => {};
  #began = performance.now();
  #pausedAt = 0;
  #pausedFor = 0;
  #review = () => this.#hold(!this.#hasEnded && this.#isHidden);
  #size = new ResizeObserver(this.#review);
  #sight = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries.at(-1)?.isIntersecting ?? true;
    this.#review();
  });

  /**
   * @param {HTMLElement} element
   * @param {{ needsScreen: boolean, signal: AbortSignal }} options An aborted run goes on, so that it can end.
   */
  constructor(element, { needsScreen, signal }) {
    this.#element = element;
    this.#needsScreen = needsScreen;
    this.#size.observe(element);
    this.#sight.observe(element);
    document.addEventListener("visibilitychange", this.#review);
    signal.addEventListener("abort", () => this.end());
    this.#review();
  }

  get #isHidden() {
    if (this.#element.hasAttribute("keep-running")) return false;
    return document.hidden || !this.#element.checkVisibility() || (this.#needsScreen && !this.#isOnScreen);
  }

  /** The pauses that are over, in seconds. */
  get seconds() {
    return this.#pausedFor / 1000;
  }

  /** Seconds since the run began, pauses left out. */
  get elapsed() {
    return ((this.over ? this.#pausedAt : performance.now()) - this.#began - this.#pausedFor) / 1000;
  }

  end() {
    this.#hasEnded = true;
    this.#size.disconnect();
    this.#sight.disconnect();
    document.removeEventListener("visibilitychange", this.#review);
    this.#review();
  }

  /** @param {boolean} isHeld */
  #hold(isHeld) {
    if (isHeld === Boolean(this.over)) return;
    if (isHeld) {
      this.#pausedAt = performance.now();
      this.over = new Promise((resolve) => (this.#resume = resolve));
    } else {
      this.#pausedFor += performance.now() - this.#pausedAt;
      this.over = undefined;
      this.#resume();
    }
  }
}
