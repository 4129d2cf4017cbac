// One bounded pool of workers for the whole page. Jobs advance in short slices, so any number can share a worker.

import { compiledModule, WORKER_URL } from "../core.js";

/** For all the searches of a page together. A phone or a tablet closes a page that asks for much. */
const PAGE_BYTES = globalThis.matchMedia?.("(pointer: coarse)").matches ? 300e6 : 2000e6;
const MIN_WORKER_BYTES = 75e6;
export const POOL_SIZE = Math.min(Math.max(globalThis.navigator?.hardwareConcurrency || 0, 2), 16, PAGE_BYTES / MIN_WORKER_BYTES);

/** The least is what the narrowest beam needs. A search leaves that much of its workers' memory for a second. */
const SEARCH_BYTES = { least: 32e6, most: 256e6 };

/** A WebAssembly memory never shrinks, so an idle worker is ended to give it back. */
const IDLE_MILLISECONDS = 3000;

/** @type {Set<PoolWorker>} */
const pool = new Set();
let lastJob = 0;

/** A browser gives no message, whether the script was blocked or did not arrive. */
async function whyNoWorker() {
  const response = await fetch(WORKER_URL).catch(() => undefined);
  if (!response?.ok) return `Edgewise could not download ${WORKER_URL}. Check the connection, and try again.`;
  return "A worker could not start. Try again; if this page has a content security policy, it must allow “worker-src blob:” and Edgewise's own address.";
}

class PoolWorker {
  jobs = 0;
  freeBytes = PAGE_BYTES / POOL_SIZE;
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
    this.#worker.onerror = async (event) => {
      event.preventDefault();
      this.#end(event.message || (await whyNoWorker()));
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

  /** @type {(change: 1 | -1, bytesOfTheJob: number) => void} */
  countJobs(change, bytesOfTheJob) {
    this.jobs += change;
    this.freeBytes -= change * bytesOfTheJob;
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

/**
 * The workers that a search can have, and its bytes on each. With the budget used up, it still gets one worker.
 * @param {PoolWorker[]} workers
 */
function withinBudget(workers) {
  const { least, most } = SEARCH_BYTES;
  const hired = workers.filter(({ freeBytes }) => freeBytes >= least);
  if (hired.length === 0) return { hired: workers.slice(0, 1), bytes: least };
  return { hired, bytes: Math.max(least, Math.min(most, ...hired.map(({ freeBytes }) => freeBytes - least))) };
}

/** @typedef {(method: string, ...args: unknown[]) => Promise<any>} Job Calls a method of an object in a worker. */

/**
 * Makes the job in each of the least busy workers, and frees them all once `use` has settled.
 * @template T
 * @param {{ name: string, plan: string, workers: number | null, takesMemory: boolean }} order
 * @param {(jobs: Job[]) => Promise<T>} use
 */
export async function withJobs({ name, plan, workers, takesMemory }, use) {
  const module = await compiledModule();
  const wanted = Math.min(workers ?? POOL_SIZE, POOL_SIZE);
  while (pool.size < POOL_SIZE && [...pool].filter(({ jobs }) => jobs === 0).length < wanted) new PoolWorker(module);
  const leastBusy = [...pool].sort((a, b) => a.jobs - b.jobs).slice(0, wanted);
  const { hired, bytes } = takesMemory ? withinBudget(leastBusy) : { hired: leastBusy, bytes: 0 };
  const id = ++lastJob;
  /** @type {Job[]} */
  const jobs = hired.map((worker) => (method, ...args) => worker.request(id, method, args));
  for (const worker of hired) worker.countJobs(1, bytes);
  try {
    await Promise.all(jobs.map((job, index) => job("new", name, plan, index, bytes)));
    return await use(jobs);
  } finally {
    for (const worker of hired) worker.countJobs(-1, bytes);
    // A worker that has failed has nothing left to free.
    Promise.allSettled(jobs.map((job) => job("free")));
  }
}
