import type { Board, RunOptions } from "./api.js";
import type { LabSettings } from "./settings.js";

export interface CountSpec extends Omit<LabSettings["e2-count"], "distinct" | "autostart"> {
  /** Count each board once, leaving out turns of the whole and pieces that look alike. */
  distinct?: boolean;
}

/** The keys of `e2 count --json`, and the first fillings. */
export interface CountReport {
  fillings: number;
  placements: number;
  most_cells_filled: number;
  distinct: boolean;
  /** False if it ended early, and the figures are lower bounds. */
  complete: boolean;
  finished: boolean;
  seconds: number;
  stopped_by?: "limit" | "time";
  /** An estimate, once an unfinished count has run for a second. */
  seconds_left?: number;
  /** The first `keep` fillings, as `read` would give them. */
  boards: Board[];
}

/** In browsers only. Progress runs from 0 to 1, by the subtrees that have ended. */
export function count(spec?: CountSpec, options?: RunOptions<number>): Promise<CountReport>;
