// Opens a board with no element, for the functions of the API.

import { asText } from "./running.js";

/**
 * @template T
 * @param {Promise<import("../core.js").Core>} module
 * @param {unknown} board
 * @param {unknown} puzzle
 * @param {(explorer: import("../edgewise.js").Explorer) => T} use
 */
export async function withBoard(module, board, puzzle, use) {
  const explorer = new (await module).Explorer();
  try {
    explorer.load(asText(board ?? ""), asText(puzzle ?? undefined));
    return use(explorer);
  } finally {
    explorer.free();
  }
}
