import { loadCore } from "../core.js";
import { withBoard } from "./reading.js";

/** @type {typeof import("../types/explain.js").explain} */
export const explain = (board, { puzzle } = {}) => withBoard(loadCore(), board, puzzle, (explorer) => JSON.parse(explorer.explain()));
