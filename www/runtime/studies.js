// Running a study, in the pool.

import { shareTasks, withJobs } from "./pool.js";

/** @param {string | null | undefined} setting */
export function workerCount(setting) {
  const text = setting?.trim();
  if (text && !/^[1-9]\d*$/.test(text)) throw new Error(`workers takes a whole number from 1, not “${text}”`);
  return text ? Number(text) : undefined;
}

/**
 * Records each trial in `studying` as it ends.
 * @param {import("../edgewise.js").Studying} studying
 * @param {{ name: string, query: string, workers?: number }} spec
 * @param {{ signal?: AbortSignal, pause?: import("./pause.js").Pause, onProgress?: (share: number) => void, isCurrent?: () => boolean }} options
 *   `isCurrent` says whether `studying` is still this run's; it must be until `signal` aborts.
 */
export function runStudy(studying, { name, query, workers }, { signal, pause, onProgress, isCurrent = () => true }) {
  return withJobs("StudyJob", { workers, args: () => [name] }, async (jobs) => {
    const settled = await jobs[0]("settle", query);
    await Promise.all(jobs.map((job) => job("plan", settled)));
    const trials = isCurrent() ? studying.begin(settled) : 0;
    let ended = 0;
    await shareTasks(jobs, trials, {
      signal,
      pause,
      onResults(results) {
        studying.record(results);
        ended += results.length;
        onProgress?.(ended / trials);
      },
    });
  });
}
