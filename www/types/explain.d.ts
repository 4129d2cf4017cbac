import type { BoardSource, ReadOptions } from "./api.js";

/** A board of the gallery, set against the one explained. */
export interface Kin {
  name: string;
  credit: string;
  /** The clockwise quarter turns of the gallery's board that make the two agree best. */
  turns: 0 | 1 | 2 | 3;
  /** Cells with the same piece in the same turn. */
  shared: number;
  /** False if chance and the clues explain the shared cells. */
  related: boolean;
}

/** The keys of `e2 explain --json`. `null` stands for what cannot be told. */
export interface Explanation {
  name: string | null;
  /** Also `null` for a fill that ended at no one side, as `direction` then says. */
  ended_at: "top" | "right" | "bottom" | "left" | null;
  direction: {
    lines: "rows" | "columns" | "diagonals" | "rings";
    /** A side, a corner such as "top left", "rim" or "centre". */
    from: string;
    to: string;
    /** Which way each row or column ran, such as "left to right", or "to and fro". */
    along: string | null;
  } | null;
  /** The cell that made it, the one that it does not match, and about how many pieces were then down. */
  first_break: { cell: string; against: string; depth: number } | null;
  /** The probability of each answer, up to 0.99. */
  confidence: Record<"ended_at" | "direction" | "along" | "first_break", number | null>;
  /** Why there is no direction. */
  cannot_tell: string | null;
  /** The soonest used up first. */
  early_colours: number[];
  /** Never the board itself. */
  nearest: Kin | null;
  /** The board itself, if the gallery has it in some turn. */
  same_as: Kin | null;
}

/** How a board was probably made. It works in Node too. */
export function explain(board: BoardSource, options?: ReadOptions): Promise<Explanation>;
