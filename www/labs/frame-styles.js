// The look of <e2-frame>. The board is dark in both schemes, so what lies on it has fixed colours.

import { css } from "../runtime/theme.js";

export const frameStyles = css`
  .topic { margin: 0 0 0.5em; font-size: 13px; font-weight: 700; }
  .below { margin-top: 1.2em; }
  .below p:not(.note) { margin: 0.6em 0; }
  .stepper { display: flex; align-items: end; gap: 0.3em; }
  .account { min-height: 2.9em; }
  @container (width < 480px) { .account { min-height: 4.35em; } }
  dl.figures small { color: var(--muted); font-size: 0.75em; font-weight: 400; }
  .frame dl.figures { flex-wrap: nowrap; align-items: end; column-gap: clamp(0.9em, 3cqw, 2em); }
  .frame dd { white-space: nowrap; }
  .study tbody th { white-space: normal; }

  .stack { display: grid; }
  .stack > svg { grid-area: 1 / 1; width: 100%; height: auto; }
  .arc { fill: none; stroke-linecap: round; }
  .arc .reach { stroke: transparent; stroke-width: 14px; vector-effect: non-scaling-stroke; }
  .arc .line { stroke: #8fd3ff; stroke-width: 1.4px; stroke-opacity: 0.62; vector-effect: non-scaling-stroke; }
  .arc.dim .line { stroke-opacity: 0.14; }
  .arc.lit .line, .still .arc:hover .line { stroke: #fff; stroke-width: 3.5px; stroke-opacity: 1; }
  .arc, [data-cell] { cursor: pointer; }
  [data-cell] { outline: none; }
  [data-cell] rect { fill: transparent; stroke-width: 3px; vector-effect: non-scaling-stroke; }
  [data-cell]:hover rect { fill: #fff3; }
  [data-cell]:focus-visible rect { stroke: #ffd43b; }
  [data-cell] circle { fill: #14171f; fill-opacity: 0.9; }
  [data-cell] text { fill: #fff; font-size: 46px; font-weight: 700; text-anchor: middle; user-select: none; }
  .free circle { fill: #4dff91; fill-opacity: 1; stroke: #14171f; stroke-width: 6; }
  .free text { fill: #14171f; }

  .flight { visibility: hidden; pointer-events: none; }
  @media (prefers-reduced-motion: no-preference) {
    .flight { animation: shown 0.3s; }
    .flying { animation: fly 0.28s ease-in-out forwards; }
  }
  @keyframes shown { from, to { visibility: visible; } }
  @keyframes fly { to { transform: translate(0, 0) rotate(0deg); } }

  .colour { white-space: nowrap; }
  .colour svg { width: 1.5em; height: 1.5em; margin-right: 0.2em; vertical-align: middle; }
  .chain { margin: 0.6em 0; padding-left: 1.5em; }
  .chain .made { color: var(--muted); }
  .inward { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center; gap: 0.3em 0.7em; font-size: 0.85em; }
  .strip { display: flex; gap: 1px; }
  .strip > span { flex: 0 1 30px; min-width: 0; padding-bottom: 2px; border-bottom: 3px solid transparent; }
  .strip > .changed { border-color: var(--accent); }
  .strip svg { display: block; }

  .size { display: grid; gap: 0.4em 1em; padding: 0.7em 0; border-bottom: 1px solid var(--line); }
  .size:first-child { padding-top: 0; }
  .size p { display: flex; gap: 0 0.8em; margin: 0; }
  @container (width >= 720px) { .size { grid-template-columns: 10em 1fr; } .size p { flex-direction: column; } }
  .groups { display: flex; flex-wrap: wrap; gap: 10px 18px; }
  .group { display: flex; flex-wrap: wrap; gap: 2px; }
  .group svg { width: clamp(32px, 4.4cqw, 44px); height: clamp(32px, 4.4cqw, 44px); }
  .classes .summary { margin: 0.9em 0 0; }
`;
