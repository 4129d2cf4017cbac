import type { SolveSettings, StudySettings } from "./settings.js";

export * from "./boards.js";
export * from "./count.js";
export * from "./explain.js";
export * from "./prove.js";

/** A gallery name, a link, the text of a file, or what `read` gave. */
export type BoardSource = string | Board;
/** A built-in name such as "five", the text or parsed JSON of a puzzle file, or any board, which stands for its puzzle. */
export type PuzzleSource = string | object;

export interface ReadOptions {
  /** What the board is judged against. By default the official pieces, or else its own. */
  puzzle?: PuzzleSource;
}

/** The JSON of `e2 convert --to json`, and what the reader had to warn of. */
export interface Board {
  version: number;
  name: string;
  width: number;
  height: number;
  score: number;
  breaks: number;
  /** For each cell in reading order, 4 × piece + clockwise quarter turns; −1 where no piece of the set lies. */
  board: number[];
  board_edges?: string;
  hints: { pos: number; piece: number; rot: number }[];
  warnings: string[];
}

/** The keys of `e2 score --json`. */
export interface Report {
  width: number;
  height: number;
  placed: number;
  score: number;
  breaks: number;
  cells_touching_a_break: number;
  cells_touching_two: number;
  cells_paying_two_row_major: number;
  clues: number;
  rim_faults: number;
  surplus_pieces: number;
  pins_lost: number;
  legal: boolean;
  /** Each break as the names of its two cells. */
  broken_seams: [string, string][];
  faults: { kind: string; cells: string[]; message: string }[];
  /** `null` past the 25 colours that a link can hold. */
  link: string | null;
}

/** The keys of `e2 solve --json`. */
export interface SolveReport extends Report {
  /** Of the board given as `from`. */
  score_before?: number;
  seed: number;
  seconds: number;
  /** False while it runs, and if it was stopped before its time. */
  finished: boolean;
  /** A shell command that gives the same board. */
  repeat: string;
}

/** The keys of `e2 study NAME --json`. */
export interface StudyReport {
  study: string;
  rows: Record<string, unknown>[];
  finished: boolean;
  seconds: number;
  /** A shell command that gives the same rows. */
  repeat: string;
  [figure: string]: unknown;
}

export interface DrawOptions extends ReadOptions {
  /** Layers, such as "breaks touching-two". */
  show?: string;
  /** The fill order in which cells pay for breaks. */
  order?: string;
  /** Clockwise quarter turns. */
  turn?: 0 | 1 | 2 | 3;
  /** Only this rectangle of the unturned board: "X,Y,W,H", with X and Y from 0. Cells keep their names. */
  block?: string | [x: number, y: number, width: number, height: number];
  /** "print" is black and white, with a legend. */
  style?: "colour" | "print";
  /** The width in pixels. */
  size?: number;
}

export interface SolveSpec extends SolveSettings {
  workers?: number;
}

export interface RunOptions<Progress> {
  /** Aborting rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export function score(board: BoardSource, options?: ReadOptions): Promise<Report>;
export function read(text: string, options?: ReadOptions): Promise<Board>;
export function write(board: BoardSource, format: "link" | "json" | "csv" | "grid", options?: ReadOptions): Promise<string>;
/** Gives an SVG document. */
export function draw(board: BoardSource, options?: DrawOptions): Promise<string>;
/** In browsers only. Progress is each better board. */
export function solve(spec?: SolveSpec, options?: RunOptions<SolveReport>): Promise<SolveReport>;
/** In browsers only. The settings are the flags of `e2 study NAME`, and `workers`. Progress runs from 0 to 1. */
export function study<Name extends string>(
  name: Name,
  settings?: (Name extends keyof StudySettings ? StudySettings[Name] : unknown) & Record<string, unknown>,
  options?: RunOptions<number>,
): Promise<StudyReport>;
