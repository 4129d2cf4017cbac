// Edgewise without any element. types/api.d.ts describes each function.

import { loadCore, loadViewer } from "./core.js";
import { solve as search } from "./runtime/searches.js";
import { runStudy, workerCount } from "./runtime/studies.js";

/** @typedef {typeof import("./types/api.js")} Api */
/** @typedef {import("./edgewise.js").Explorer} Explorer */

const VIEW_OPTIONS = /** @type {const} */ (["show", "order", "turn"]);

/** Text as it is, and what `read` gave as its JSON. @param {unknown} value */
const asText = (value) => (typeof value === "string" || value === undefined ? value : JSON.stringify(value));

/**
 * @template T
 * @param {Promise<import("./core.js").Core>} module
 * @param {unknown} board
 * @param {unknown} puzzle
 * @param {(explorer: Explorer) => T} use
 */
async function withBoard(module, board, puzzle, use) {
  const explorer = new (await module).Explorer();
  try {
    explorer.load(asText(board ?? ""), asText(puzzle ?? undefined));
    return use(explorer);
  } finally {
    explorer.free();
  }
}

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
    for (const name of VIEW_OPTIONS) explorer.setLook(name, options[name]?.toString());
    return explorer.export("svg").text;
  });

/** @type {Api["solve"]} */
export async function solve({ puzzle = "five", time = "10s", workers, seed } = {}, { signal, onProgress } = {}) {
  const core = await coreForWorkers(signal);
  const solving = new core.Solving(`${asText(puzzle)}`, `${time}`, workers?.toString(), seed?.toString());
  const spec = { puzzle: solving.puzzle(), seconds: solving.seconds, workers: solving.workers, seed: solving.seed ?? core.freshSeed() };
  const elapsed = stopwatch();
  try {
    await search(spec, {
      signal,
      onProgress(found) {
        solving.record(found, elapsed());
        if (!signal?.aborted) onProgress?.(solving.detail(spec.seed, elapsed()));
      },
    });
    signal?.throwIfAborted();
    return solving.detail(spec.seed, elapsed());
  } finally {
    solving.free();
  }
}

/** @type {Api["study"]} */
export async function study(name, { workers, ...settings } = {}, { signal, onProgress } = {}) {
  const core = await coreForWorkers(signal);
  const query = String(new URLSearchParams(Object.entries(settings).map(([key, value]) => [key, `${value ?? ""}`])));
  const studying = new core.Studying(name, query);
  const elapsed = stopwatch();
  try {
    studying.check();
    await runStudy(studying, { name, query, workers: workerCount(workers?.toString()) }, { signal, onProgress });
    signal?.throwIfAborted();
    return studying.report(elapsed());
  } finally {
    studying.free();
  }
}

function stopwatch() {
  const started = performance.now();
  return () => (performance.now() - started) / 1000;
}

/** @param {AbortSignal} [signal] */
async function coreForWorkers(signal) {
  signal?.throwIfAborted();
  if (typeof Worker === "undefined") throw new Error("Searches need a browser's workers: elsewhere, use the e2 command.");
  const core = await loadCore();
  signal?.throwIfAborted();
  return core;
}
