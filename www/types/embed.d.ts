import type { Report, SolveReport, StudyReport } from "./api.js";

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
type View = "puzzle" | "show" | "order" | "turn" | "zoom" | "cell" | "region" | "motif" | "emphasis";
type Replay =
  | "board" | "puzzle" | "order" | "turn" | "frame" | "breaksPerCell" | "ranking" | "guide" | "exactTail"
  | "restartEvery" | "restarts" | "seed";
/** A study's own settings are properties too, once `updated` has settled. */
type Study<Settings extends string = never> = With<Settings | "workers", "autostart"> & Record<string, unknown>;

declare global {
  interface HTMLElementTagNameMap {
    "e2-board": With<"board" | "compare" | View, "editable" | "bare">;
    "e2-compare": With<"first" | "second" | View>;
    "e2-solve": With<"puzzle" | "time" | "workers" | "seed", "autostart" | "noBoard">;
    "e2-bits": With<"piece" | "show" | "speed", "autostart">;
    "e2-study": Study<"name" | "order">;
    "e2-hardness": Study;
    "e2-orders": Study<"order" | "show" | "speed">;
    "e2-race": Study<"order" | "show" | "speed">;
    "e2-frame": Study<"board" | "show" | "speed">;
    "e2-repair": Study<"watch" | "show" | "speed">;
    "e2-replay": With<Replay | "speed", "autostart">;
  }

  interface GlobalEventHandlersEventMap {
    "e2-change": CustomEvent<Report | SolveReport>;
    "e2-done": CustomEvent<SolveReport | StudyReport | Record<string, unknown>>;
    "e2-error": CustomEvent<{ message: string }>;
  }
}
