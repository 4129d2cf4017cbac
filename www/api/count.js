import { coreForWorkers, runLab } from "./running.js";

/** @type {typeof import("../types/count.js").count} */
export async function count({ distinct, ...settings } = {}, { signal, onProgress } = {}) {
  // A switch is on whenever it is present.
  const attributes = distinct ? { ...settings, distinct } : settings;
  /** @type {import("../types/count.js").CountReport} */
  const report = await runLab(await coreForWorkers(signal), "e2-count", attributes, signal, ({ share }) => share !== null && onProgress?.(share));
  return { ...report, boards: report.boards.map((board) => ({ ...board, warnings: [] })) };
}
