import type { BoardSource, PuzzleSource, Report, RunOptions } from "./api.js";
import type { LabSettings } from "./settings.js";

/** The keys of `e2 prove --json`. Those of `Report` are of the best board found. */
export interface ProveReport extends Report {
  score_before: number;
  /** No filling of the region scores more than `score`. */
  proved: boolean;
  /** No filling of the region scores more than this. */
  upper_bound: number;
  /** As `cells` takes it. */
  region: string;
  /** The region's cells that no pin holds. */
  free_cells: number;
  seconds: number;
  /** False while it runs, and if it was stopped before its proof or its time. */
  finished: boolean;
  /** A shell command that gives the same result. */
  repeat: string;
}

/** Give either `block` or `cells`. */
export interface ProveOptions extends Pick<LabSettings["e2-prove"], "time" | "workers"> {
  /** X, Y, width and height, with X and Y from 0. */
  block?: string | [number, number, number, number];
  /** Cells and rectangles: "A1-C4,D2". */
  cells?: string | string[];
  /** Overrules the board's own. */
  puzzle?: PuzzleSource;
}

/** In browsers only. Progress is each better board. */
export function prove(board: BoardSource, options: ProveOptions, run?: RunOptions<ProveReport>): Promise<ProveReport>;
