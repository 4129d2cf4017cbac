import type { BoardsSource, BoardsTotals, Report, SolveReport, StudyReport } from "./api.js";
import type { LabProperties } from "./settings.js";

export * from "./api.js";

export interface E2Element extends HTMLElement {
  /** Settles once the attributes as they stand have been drawn, or have failed. */
  readonly updated: Promise<void>;
  keepRunning: boolean;
  start(): Promise<void>;
  stop(): void;
  reset(): void;
}

/** An element with a property for each of these attributes. */
type With<Settings extends string, Switches extends string = never> = E2Element &
  Record<Settings, string | null> &
  Record<Switches, boolean>;
type View = "puzzle" | "show" | "order" | "turn" | "zoom" | "cell" | "region" | "motif" | "emphasis" | "pan";
interface Collection {
  /** The addresses of files to read, with spaces between them. */
  src: string | null;
  /** Reads more boards, and settles once they are shown. */
  add(sources: BoardsSource | BoardsSource[]): Promise<void>;
  clear(): Promise<void>;
}
type Labs = { [Tag in keyof LabProperties]: E2Element & LabProperties[Tag] & (Tag extends "e2-boards" ? Collection : unknown) };

declare global {
  interface HTMLElementTagNameMap extends Labs {
    "e2-board": With<"board" | "compare" | View, "editable" | "bare">;
    "e2-play": With<"puzzle", "bare">;
    "e2-compare": With<"first" | "second" | View>;
  }

  interface GlobalEventHandlersEventMap {
    "e2-change": CustomEvent<Report | SolveReport>;
    "e2-done": CustomEvent<SolveReport | StudyReport | BoardsTotals | Record<string, unknown>>;
    "e2-error": CustomEvent<{ message: string }>;
  }
}
