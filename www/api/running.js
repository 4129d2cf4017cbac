// Runs a lab with no element, for the functions of the API.

import { loadCore } from "../core.js";
import { describeBrowser, runJobs } from "../runtime/jobs.js";

/** Text as it is, and what `read` gave as its JSON. @param {unknown} value */
export const asText = (value) => (typeof value === "string" || value === undefined ? value : JSON.stringify(value));

/**
 * Runs a lab with no element, and gives its report.
 * @param {import("../core.js").Core} core
 * @param {string} tag
 * @param {object} settings
 * @param {AbortSignal | undefined} signal
 * @param {(update: import("../registry.js").Update) => void} onUpdate
 */
export async function runLab(core, tag, settings, signal, onUpdate) {
  /** @param {unknown} value */
  const asAttribute = (value) => `${Array.isArray(value) || typeof value !== "object" ? (value ?? "") : asText(value ?? "")}`;
  const lab = new core.Lab(tag);
  try {
    lab.configure(Object.entries(settings).map(([name, value]) => [name, asAttribute(value)]), describeBrowser());
    lab.beginRun();
    await runJobs(lab, { signal, onResults: () => signal?.aborted || onUpdate(lab.takeUpdate()) });
    signal?.throwIfAborted();
    return JSON.parse(lab.report() ?? "null");
  } finally {
    lab.free();
  }
}

/**
 * For `runLab`: passes on the detail of each event that the lab fires, such as a better board.
 * @template Detail
 * @param {((detail: Detail) => void) | undefined} listen
 * @returns {(update: import("../registry.js").Update) => void}
 */
export const withEachEvent = (listen) => ({ requests }) => {
  for (const request of requests) if (request.do === "emit") listen?.(JSON.parse(request.detail));
};

/** @param {AbortSignal} [signal] */
export async function coreForWorkers(signal) {
  signal?.throwIfAborted();
  if (typeof Worker === "undefined") throw new Error("Searches need a browser's workers: elsewhere, use the e2 command.");
  const core = await loadCore();
  signal?.throwIfAborted();
  return core;
}
