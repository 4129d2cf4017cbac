// The look of the solver and the labs.

import { css } from "../runtime/theme.js";

export const labStyles = css`
  .view { padding: var(--e2-padding, 16px); border-radius: var(--radius); background: var(--panel); }
  .view:empty { display: none; }
  .controls { display: flex; flex-wrap: wrap; align-items: end; gap: 0.6em; }
  .controls .primary { min-width: 5.5em; }
  .field { display: grid; gap: 0.15em; min-width: 0; }
  .field > span { color: var(--muted); font-size: 0.85em; }
  .status { margin: 0.8em 0 0.3em; font-variant-numeric: tabular-nums; }
  .columns { display: grid; gap: 20px; grid-template-columns: minmax(0, 1fr); align-items: start; }
  @container (width >= 720px) { .columns { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
  .e2-picture, .e2-chart { display: block; width: 100%; height: auto; }

  progress { display: block; width: 100%; height: 4px; margin-bottom: 0.9em; border: 0; appearance: none; background: var(--line); }
  progress::-webkit-progress-bar { background: var(--line); }
  progress::-webkit-progress-value { background: var(--accent); }
  progress::-moz-progress-bar { background: var(--accent); }

  button.quiet { min-height: 24px; padding: 0 0.5em; border-color: transparent; background: none; color: var(--accent); font-size: 0.85em; }
  .chart { position: relative; margin: 0; }
  .chart .quiet { position: absolute; right: 0; bottom: 4px; }
  .e2-chart { color: var(--ink); font-family: inherit; }
  .e2-chart .ground { fill: none; }
  .series-0 { color: light-dark(#1d5fc2, #86b4ff); }
  .series-1 { color: light-dark(#c8520a, #ffa666); }
  .series-2 { color: light-dark(#17803f, #66d18f); }
  .series-3 { color: light-dark(#a63aa0, #ec9be7); }
  .series-4 { color: light-dark(#8a6a00, #e6ce5c); }
  .series-5 { color: light-dark(#0a7f8c, #62d5e0); }
  .series-6 { color: light-dark(#c22047, #ff8aa3); }

  @media print { button, progress { display: none; } }
`;
