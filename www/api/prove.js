import { coreForWorkers, runLab, withEachEvent } from "./running.js";

/** @type {typeof import("../types/prove.js").prove} */
export async function prove(board, options, { signal, onProgress } = {}) {
  if (!board) throw new Error("give a board: a gallery name, a link or the text of a file");
  if (!options?.block && !options?.cells) throw new Error("name a region, as block: “X,Y,W,H” or cells: “A1-C4,D2”");
  return runLab(await coreForWorkers(signal), "e2-prove", { ...options, board }, signal, withEachEvent(onProgress));
}
