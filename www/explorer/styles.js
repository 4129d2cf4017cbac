// The look of the parts that both <e2-board> and the explorer's side panel show.

import { css } from "../runtime/theme.js";

export const partStyles = css`
  .good { color: var(--good); }
  .bad { color: var(--bad); }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 0.45em; margin: 0.6em 0; }
  .tray-head { display: flex; align-items: center; justify-content: space-between; gap: 0.5em; min-height: 32px; margin: 0.2em 0; font-size: 0.93em; }
  .tray-head :is(label, .muted) { white-space: nowrap; }
  .tray-head form { display: flex; gap: 0.25em; }
  .tray-head form > :is(input, button) { min-height: 32px; padding: 0 0.5em; }
  .tray-head form input { width: 3.3em; }
  .tray .none { margin: 0.6em 0; text-align: center; }
  label:has(> [type="checkbox"]) { display: inline-flex; align-items: center; gap: 0.45em; min-height: 1.8em; cursor: pointer; }
  [type="checkbox"] { flex: none; width: 1.1em; height: 1.1em; margin: 0; }
  button[aria-disabled="true"] { opacity: 0.45; cursor: default; }

  e2-explain { --e2-padding: 0; --e2-panel: transparent; }
  .figure-preview .e2-picture { max-height: 60vh; }

  .art { display: block; aspect-ratio: 1; }
  .art svg, .e2-picture { display: block; width: 100%; height: auto; }
  .e2-piece { border-radius: 3px; }

  .pieces, .motifs { display: grid; grid-template-columns: repeat(auto-fill, minmax(3.4em, 1fr)); gap: 2px; }
  :is(.pieces, .motifs) button {
    min-width: 0;
    padding: 4px 4px 2px;
    border-color: transparent;
    background: none;
    color: var(--ink);
    font-size: 0.76em;
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
    -webkit-touch-callout: none;
  }
  @media (hover: hover) { :is(.pieces, .motifs) button:hover { border-color: var(--accent); } }
  :is(.pieces, .motifs) button[aria-pressed="true"] {
    box-shadow: inset 0 0 0 1px var(--accent);
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  :is(.pieces, .motifs) small:not(.bad) { color: var(--muted); }
  :is(.pieces, .motifs) small { font-size: 0.92em; }
  :is(.pieces, .motifs) .art { margin-bottom: 2px; }
  .pieces button { cursor: grab; }
  .pieces button > * { pointer-events: none; }
  .pieces .breaks b { color: var(--bad); }
  /* It scrolls sideways, which leaves a drag upward free to carry a piece to the board. */
  .tray .pieces {
    grid-auto-flow: column;
    grid-template: repeat(var(--tray-rows, 2), 1fr) / none;
    /* A piece cut off at the edge shows that there are more. */
    grid-auto-columns: min(12.6cqw, 54px);
    justify-content: safe center;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .tray .pieces button { outline-offset: -2px; }

  .comparison p { margin: 0.5em 0; overflow-wrap: anywhere; }
  .comparison .other p { text-align: center; }
  .comparison .same { color: var(--good); font-weight: 600; }
  dl.figures { display: grid; grid-template-columns: 1fr auto; margin: 0; }
  dl.figures > * { margin: 0; padding: 0.2em 0; border-top: 1px solid var(--line); }
  dl.figures dd { font-weight: 600; text-align: end; font-variant-numeric: tabular-nums; }
`;

export const boardStyles = css`
  .view { --tallest: var(--e2-board-height, 85vh); }
  /* Its own ground keeps the words legible on a host of either scheme. */
  :host(:not([bare])) .view { padding: var(--e2-padding, 8px); border-radius: var(--e2-radius, 16px); background: var(--paper); }
  .boards { display: flex; flex-wrap: wrap; justify-content: center; gap: 1em; }
  .boards > * { flex: 1 1 16em; min-width: 0; }
  .boards > :empty { display: none; }
  .other-board .e2-picture { display: block; max-height: var(--tallest); margin-inline: auto; }
  .stage { display: flex; flex-direction: column; align-items: center; gap: 0.4em; }
  .viewport {
    width: min(100%, var(--tallest) * var(--shape, 1));
    aspect-ratio: var(--shape, 1);
    overflow: hidden;
    border-radius: 10px;
    background: #1b2030;
    print-color-adjust: exact;
  }
  .viewport > svg { width: var(--zoom, 100%); }
  .viewport[role] { cursor: pointer; touch-action: pan-x pan-y; -webkit-tap-highlight-color: transparent; user-select: none; -webkit-user-select: none; }
  .viewport[role] > svg { pointer-events: none; }
  /* On layers of their own, the pieces are not painted again when marks or the page round them change. */
  .viewport[role] > svg,
  .viewport[role] :is(.e2-marks, .e2-numbers:not(:empty)) { will-change: opacity; }
  .viewport.selecting { cursor: crosshair; }
  .viewport.holding { cursor: grabbing; }
  .viewport.zoomed { overflow: auto; scrollbar-width: thin; scrollbar-color: #8891a8 #1b2030; }

  .toolbar { display: flex; justify-content: center; width: 100%; }
  .toolbar button {
    display: grid;
    flex: 0 1 5em;
    align-content: start;
    justify-items: center;
    gap: 2px;
    min-width: 0;
    padding: 4px 0;
    border-color: transparent;
    font-size: clamp(9.5px, 2.9cqw, 11px);
    line-height: 1.05;
  }
  .toolbar button:not([aria-pressed="true"]) { background: none; }
  @media (hover: hover) { .toolbar button:not([aria-disabled], [aria-pressed="true"]):hover { background: var(--panel); border-color: var(--line); } }
  .toolbar svg { width: 22px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
  @container (min-width: 640px) {
    .stage.editable { flex-direction: row-reverse; justify-content: center; align-items: start; }
    .toolbar { flex: none; flex-direction: column; width: 62px; }
    .toolbar button { flex: none; }
    .toolbar button:is(:nth-child(3), :nth-child(7), :nth-child(8)) { margin-top: 8px; }
  }

  .caption, .status { margin: 0.4em 0 0; text-align: center; overflow-wrap: anywhere; }
  .caption > * + * { margin-inline-start: 0.4em; }
  .caption .bad { display: block; }
  .failure { white-space: pre-line; }
  .status { min-height: 1.45em; color: var(--muted); font-size: 0.92em; }
  .status.bad { color: var(--bad); font-weight: 600; }

  .ghost, .target { position: fixed; top: 0; left: 0; z-index: 1000; pointer-events: none; }
  .ghost { filter: drop-shadow(0 4px 8px #000a); }
  .ghost svg { display: block; }
  .target { background: #fff4; box-shadow: 0 0 0 3px #fff, 0 0 0 5px #14171f; }
  @media print { .toolbar, .status { display: none; } }
`;
