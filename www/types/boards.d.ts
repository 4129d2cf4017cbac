import type { Board, PuzzleSource, Report } from "./api.js";

/** Text with any number of boards in it, "gallery", a file, or what `read` gave. */
export type BoardsSource = string | Blob | Board;

/** The flags of `e2 boards`. */
export interface BoardsOptions {
  /** What every board is judged against. By default each board's own. */
  puzzle?: PuzzleSource;
  /** Drop each board that is an earlier one, in any turn. */
  unique?: boolean;
  /** Drop the boards that are not legal. */
  legal?: boolean;
  minScore?: number;
  maxScore?: number;
  minClues?: number;
  /** Keep only so many boards, the first in the order of the sort. */
  top?: number;
  sort?: "score" | "breaks" | "placed" | "clues" | "family" | "source";
  /** The percentage of its cells that a board must share with a family's best, to join it: 50 by default. */
  minShared?: number;
  /** Keep only the family of this number. */
  family?: number;
}

export interface BoardsTotals {
  read: number;
  duplicates: number;
  kept: number;
  /** Families of one board are counted too. */
  family_count: number;
  skipped_count: number;
}

export interface BoardsRow extends Report {
  source: string;
  name: string | null;
  /** From 1, by the score of the family's best board. */
  family: number;
  notes: string[];
  warnings: string[];
  /** The command that gives the board again, if its text had one. */
  repeat?: string;
}

export interface BoardsFamily {
  family: number;
  boards: number;
  best_score: number;
  /** How many pieces lie alike in all its boards. */
  fixed: number;
  /** The names of the cells in which they differ. */
  varying: string[];
  /** The fixed pieces as a partial board: a link, or board JSON where a link would lose the other pieces. */
  fixed_board: string;
}

/** The keys of `e2 boards --json`. */
export interface BoardsReport extends BoardsTotals {
  rows: BoardsRow[];
  /** Those with more than one board, or else the one that `family` names. */
  families: BoardsFamily[];
  /** The first 10,000. */
  skipped: { source: string; message: string }[];
}

/** Scores, filters and sorts up to 100,000 boards, and groups them in families. Aborting rejects the promise. */
export function boards(sources: BoardsSource | BoardsSource[], options?: BoardsOptions, run?: { signal?: AbortSignal }): Promise<BoardsReport>;
