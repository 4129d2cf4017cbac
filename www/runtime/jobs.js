// Runs a lab's jobs in the pool: one driver for tasks, and one for anytime searches. The library reduces the results.

import { POOL_SIZE, withJobs } from "./pool.js";

/** @typedef {import("./pool.js").Job} Job */
/**
 * @typedef {object} Control
 * @property {AbortSignal} [signal] Stops the run, which keeps its results so far.
 * @property {import("./pause.js").Pause} [pause]
 * @property {(results: string) => boolean} receive Says whether more are wanted.
 */

/** More than the quickest tasks can use up in a slice. */
const LARGEST_OFFER = 512;

/** The library's `Browser`. */
export function describeBrowser() {
  const name = /Firefox\/\d+|Edg\/\d+/.exec(navigator.userAgent) ?? /Chrome\/\d+|Safari/.exec(navigator.userAgent);
  return {
    name: name?.[0].replace("/", " ") ?? "a browser",
    cores: navigator.hardwareConcurrency,
    workers: POOL_SIZE,
    reducesMotion: globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches ?? false,
  };
}

/**
 * Does the jobs of the run that the lab has begun, one after another, until it has ended.
 * @param {import("../edgewise.js").Lab} lab
 * @param {Omit<Control, "receive"> & { isCurrent?: () => boolean, onResults: () => void }} options
 *   Once `isCurrent` gives false, `signal` must have aborted, and the lab is left alone.
 */
export async function runJobs(lab, { signal, pause, isCurrent = () => true, onResults }) {
  const sinceBegun = stopwatch();
  const elapsed = () => pause?.elapsed ?? sinceBegun();
  /** @type {Control["receive"]} */
  const receive = (results) => {
    if (!isCurrent()) return false;
    const wantsMore = lab.receive(results, elapsed());
    onResults();
    return wantsMore;
  };
  for (let order = lab.job(); order; order = lab.job()) {
    const seconds = await withJobs(order, async (jobs) => {
      const [sinceReady, control] = [stopwatch(), { signal, pause, receive }];
      await (order.tasks === null ? search(jobs, control) : shareTasks(jobs, order.tasks, control));
      return sinceReady();
    });
    if (!isCurrent()) return;
    lab.endJob({ wasStopped: signal?.aborted ?? false, seconds, elapsed: elapsed() });
  }
}

function stopwatch() {
  const started = performance.now();
  return () => (performance.now() - started) / 1000;
}

/**
 * Repeats a step for each job while it gives true. A job that is listed twice has two steps under way.
 * @type {(jobs: Job[], step: (job: Job) => Promise<boolean>) => Promise<unknown>}
 */
function keepBusy(jobs, step) {
  return Promise.all(
    jobs.map(async (job) => {
      while (await step(job));
    }),
  );
}

/**
 * A worker has one slice at a time, so it soon leaves the processor to a page that is busy drawing a board.
 * A stop hurries the workers, so that there is a board all the same.
 * @type {(jobs: Job[], control: Control) => Promise<unknown>}
 */
function search(jobs, { signal, pause, receive }) {
  let isWanted = true;
  return keepBusy(jobs, async (job) => {
    await pause?.over;
    const { busy, results } = await job("slice", { hurry: signal?.aborted ?? false }, pause?.seconds ?? 0);
    if (results && isWanted) isWanted = receive(results);
    return busy && isWanted;
  });
}

/** Shares out tasks numbered from 0, roughly in order. @type {(jobs: Job[], tasks: number, control: Control) => Promise<unknown>} */
function shareTasks(jobs, tasks, { signal, pause, receive }) {
  // The next task is last.
  const left = Array.from({ length: tasks }, (_, index) => tasks - 1 - index);
  /** @type {Map<Job, number>} Offers follow a job's pace, so that one long task holds no others back. */
  const offerSizes = new Map();
  let isWanted = true;
  // With a second slice waiting, a worker never waits for the page.
  return keepBusy([...jobs, ...jobs], async (job) => {
    await pause?.over;
    const size = Math.min(offerSizes.get(job) ?? 1, LARGEST_OFFER, Math.ceil(left.length / jobs.length / 2));
    const offer = left.splice(left.length - size).reverse();
    const { begun, busy, results } = await job("slice", { offer }, 0);
    left.push(...offer.slice(begun).reverse());
    offerSizes.set(job, busy ? 2 * begun : 4 * begun + 1);
    if (results && !receive(results)) isWanted = false;
    return isWanted && !signal?.aborted && (busy || left.length > 0);
  });
}
