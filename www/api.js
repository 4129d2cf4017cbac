// Edgewise without any element. types/api.d.ts describes each function.

import { withBoard } from "./api/reading.js";
import { coreForWorkers, runLab, withEachEvent } from "./api/running.js";
import { loadCore, loadViewer } from "./core.js";

export * from "./api/boards.js";
export * from "./api/count.js";
export * from "./api/explain.js";
export * from "./api/prove.js";

/** @typedef {typeof import("./types/api.js")} Api */

const FIGURE_OPTIONS = /** @type {const} */ (["show", "order", "turn", "block", "style", "size"]);

/** @type {Api["score"]} */
export const score = (board, { puzzle } = {}) => withBoard(loadViewer(), board, puzzle, (explorer) => explorer.report());

/** @type {Api["read"]} */
export const read = (text, { puzzle } = {}) =>
  withBoard(loadCore(), text, puzzle, (explorer) => ({ ...JSON.parse(explorer.export("json").text), warnings: explorer.warnings() }));

/** @type {Api["write"]} */
export async function write(board, format, { puzzle } = {}) {
  if (!["link", "json", "csv", "grid"].includes(format)) throw new Error(`a board is written as link, json, csv or grid, not “${format}”`);
  return withBoard(loadCore(), board, puzzle, (explorer) => explorer.export(format).text);
}

/** @type {Api["draw"]} */
export const draw = (board, options = {}) =>
  withBoard(loadCore(), board, options.puzzle, (explorer) => {
    const names = FIGURE_OPTIONS.filter((name) => options[name] !== undefined && options[name] !== null);
    return explorer.figure(names, names.map((name) => `${options[name]}`));
  });

/** @type {Api["solve"]} */
export async function solve(settings = {}, { signal, onProgress } = {}) {
  const report = await runLab(await coreForWorkers(signal), "e2-solve", settings, signal, withEachEvent(onProgress));
  if (!report) throw new Error("no board that keeps the rules was found in the time");
  return report;
}

/** @type {Api["study"]} */
export async function study(name, given, { signal, onProgress } = {}) {
  const core = await coreForWorkers(signal);
  const { workers, ...settings } = /** @type {Record<string, unknown>} */ (given ?? {});
  core.checkStudySettings(name, Object.keys(settings));
  return runLab(core, "e2-study", { ...settings, name, workers }, signal, ({ share }) => share !== null && onProgress?.(share));
}
