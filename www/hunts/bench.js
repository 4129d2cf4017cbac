// <e2-bench>: the benchmark of `e2 bench`, in this browser's workers, beside a result from elsewhere.

import { readText } from "../app/dom.js";
import { Benchmarking, checkFileSize } from "../edgewise.js";
import { LabElement } from "../labs/lab.js";
import { download } from "../runtime/download.js";
import { POOL_SIZE, shareTasks, withJobs } from "../runtime/pool.js";
import { css } from "../runtime/theme.js";
import { pick, watchDrops } from "./files.js";

/** @typedef {{ measure: string, threads?: number }} Measure */

const styles = css`
  table:not(:has(thead th:nth-child(5))) { max-width: 54em; }
  td, tbody th { white-space: normal; }
  td small { white-space: nowrap; }
`;

/** @type {(measure: Measure, signal: AbortSignal) => Promise<{ measure: Measure, amounts: number[], seconds: number }>} */
function takeSample(measure, signal) {
  return withJobs("BenchJob", { workers: measure.threads ?? 1, args: () => [measure] }, async (runners) => {
    /** @type {number[]} */
    const amounts = [];
    const [tasks, started] = [await runners[0]("tasks"), performance.now()];
    await shareTasks(runners, tasks, { signal, onResults: (results) => amounts.push(...results) });
    return { measure, amounts, seconds: (performance.now() - started) / 1000 };
  });
}

class BenchElement extends LabElement {
  static styles = [...LabElement.styles, styles];

  /** @type {Benchmarking | undefined} */
  #bench;
  /** @type {{ control: AbortController, progress: number } | undefined} */
  #run;

  constructor() {
    super();
    watchDrops(this, (given) => this.#load(given));
  }

  update() {
    this.#bench ??= new Benchmarking();
    this.draw();
  }

  markup() {
    return this.#bench?.markup(this.#run?.progress);
  }

  async start() {
    const run = (this.#run = { control: new AbortController(), progress: 0 });
    this.draw();
    try {
      await this.#measure(run);
    } finally {
      this.#run = undefined;
      this.draw();
    }
  }

  stop() {
    this.#run?.control.abort();
  }

  async pick() {
    await this.#load(await pick({ accept: ".json" }));
  }

  /** @param {HTMLElement} button */
  copyMarkdown(button) {
    return this.copy(this.#bench?.markdown() ?? "", button);
  }

  save() {
    download("bench.json", new Blob([this.#bench?.json() ?? ""], { type: "application/json" }));
  }

  /** @param {{ control: AbortController, progress: number }} run */
  async #measure(run) {
    const [{ signal }, started, samples] = [run.control, performance.now(), /** @type {unknown[]} */ ([])];
    const browser = /Firefox\/\d+|Edg\/\d+/.exec(navigator.userAgent) ?? /Chrome\/\d+|Safari/.exec(navigator.userAgent);
    const machine = { processor: "not known to a page", system: browser?.[0].replace("/", " ") ?? "a browser", cores: navigator.hardwareConcurrency };
    /** @type {Measure[][]} */
    const rounds = Benchmarking.rounds(POOL_SIZE);
    // This also has the browser compile the engines in full, before any is timed.
    const signature = await withJobs("BenchJob", { workers: 1, args: () => [rounds[0][0]] }, ([job]) => job("signature"));
    for (const [round, measures] of rounds.entries()) {
      if (!Benchmarking.hasTimeFor(round, (performance.now() - started) / 1000)) return;
      for (const measure of measures) {
        const sample = await takeSample(measure, signal);
        if (signal.aborted) return;
        samples.push(sample);
        this.#bench?.record(machine, signature, samples);
        run.progress = samples.length / rounds.flat().length;
        this.draw();
      }
    }
  }

  /** @param {import("./files.js").Given[] | undefined} given */
  async #load(given) {
    if (!given) return;
    if (given.length !== 1) throw new Error("Give one file, as “e2 bench --save FILE” writes it.");
    checkFileSize(given[0].file.size);
    this.#bench?.load(await readText(given[0].file));
    this.draw();
  }
}

BenchElement.define("e2-bench");
