// One bounded pool of workers for the whole page. Jobs advance in short slices, so any number can share a worker.

import { compiledModule, WORKER_URL } from "../core.js";

export const POOL_SIZE = Math.min(Math.max(globalThis.navigator?.hardwareConcurrency || 0, 2), 16);

/** A WebAssembly memory never shrinks, so an idle worker is ended to give it back. */
const IDLE_MILLISECONDS = 3000;

/** @type {Set<PoolWorker>} */
const pool = new Set();
let lastJob = 0;

class PoolWorker {
  jobs = 0;
  #worker;
  /** @type {{ resolve: (value: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Error | undefined} */
  #failure;
  #idleTimer = 0;
  #url;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    // A worker cannot start from another origin, but a blob may import from one.
    const source = `import ${JSON.stringify(WORKER_URL)};`;
    this.#url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.#worker = new Worker(this.#url, { type: "module", name: "edgewise" });
    this.#worker.onmessage = ({ data: { value, error, fatal } }) => {
      if (fatal) this.#end(`A search failed, perhaps for lack of memory (${error}).`);
      else if (error === undefined) this.#waiting.shift()?.resolve(value);
      else this.#waiting.shift()?.reject(new Error(error));
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#end(event.message || "A worker could not start. A content security policy must allow “worker-src blob:” and Edgewise's own address.");
    };
    this.#worker.postMessage(module);
    pool.add(this);
  }

  /** @type {(job: number, method: string, args: unknown[]) => Promise<any>} */
  request(job, method, args) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage({ job, method, args });
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {number} change */
  countJobs(change) {
    this.jobs += change;
    clearTimeout(this.#idleTimer);
    if (this.jobs === 0) this.#idleTimer = setTimeout(() => this.#end("The worker was idle."), IDLE_MILLISECONDS);
  }

  /** @param {string} reason */
  #end(reason) {
    pool.delete(this);
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
    this.#failure = new Error(reason);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }
}

/** @typedef {(method: string, ...args: unknown[]) => Promise<any>} Job Calls a method of an object in a worker. */

/**
 * Makes an object of a job class in each of the least busy workers, and frees them all once `use` has settled.
 * @template T
 * @param {keyof import("../worker.js").JobClasses} className
 * @param {{ workers?: number, args: (index: number) => unknown[] }} options
 * @param {(jobs: Job[]) => Promise<T>} use
 */
export async function withJobs(className, { workers = POOL_SIZE, args }, use) {
  const module = await compiledModule();
  const wanted = Math.min(workers, POOL_SIZE);
  while (pool.size < POOL_SIZE && [...pool].filter(({ jobs }) => jobs === 0).length < wanted) new PoolWorker(module);
  const hired = [...pool].sort((a, b) => a.jobs - b.jobs).slice(0, wanted);
  const id = ++lastJob;
  /** @type {Job[]} */
  const jobs = hired.map((worker) => (method, ...args) => worker.request(id, method, args));
  for (const worker of hired) worker.countJobs(1);
  try {
    await Promise.all(jobs.map((job, index) => job("new", className, ...args(index))));
    return await use(jobs);
  } finally {
    for (const worker of hired) worker.countJobs(-1);
    // A worker that has failed has nothing left to free.
    Promise.allSettled(jobs.map((job) => job("free")));
  }
}

/**
 * Repeats a step for each job while it gives true. Two are always under way, so a worker never waits for the page.
 * @type {(jobs: Job[], step: (job: Job) => Promise<boolean>) => Promise<unknown>}
 */
export function keepBusy(jobs, step) {
  return Promise.all(
    [...jobs, ...jobs].map(async (job) => {
      while (await step(job));
    }),
  );
}

/** More than the quickest tasks can use up in a slice. */
const LARGEST_OFFER = 512;

/**
 * Shares out tasks numbered from 0, roughly in order, among jobs that are `TaskWorker`s in Rust.
 * @param {Job[]} jobs
 * @param {number} tasks
 * @param {{ signal?: AbortSignal, pause?: import("./pause.js").Pause, onResults: (results: any[]) => void }} options
 */
export async function shareTasks(jobs, tasks, { signal, pause, onResults }) {
  // The next task is last.
  const left = Array.from({ length: tasks }, (_, index) => tasks - 1 - index);
  /** @type {Map<Job, number>} Offers follow a job's pace, so that one long task holds no others back. */
  const appetites = new Map();
  await keepBusy(jobs, async (job) => {
    await pause?.over;
    const size = Math.min(appetites.get(job) ?? 1, LARGEST_OFFER, Math.ceil(left.length / jobs.length / 2));
    const offer = left.splice(left.length - size).reverse();
    const { begun, busy, results } = await job("slice", offer);
    left.push(...offer.slice(begun).reverse());
    appetites.set(job, busy ? 2 * begun : 4 * begun + 1);
    if (signal?.aborted) return false;
    if (results.length > 0) onResults(results);
    return busy || left.length > 0;
  });
}
