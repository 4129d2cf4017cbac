// Solve, refill, finish, prove, count and improve: one at a time, each run by a lab, all stopped by the same button.

import { LabElement, defineLab } from "../elements/lab.js";
import { closest } from "../runtime/dom.js";
import { byId } from "./dom.js";
import { watchSteering } from "./steering.js";

/** Better boards come thick and fast at first, and painting each would take the processor from the page. */
const MIN_MILLISECONDS_BETWEEN_BOARDS = 400;

/** @param {import("../explorer/session.js").Session} session */
export function watchSearching(session) {
  defineLab("e2-region");
  const { explorer } = session;
  const [button, steer] = [byId("solve"), watchSteering(session)];
  const labs = ["solver", "outcome", "proof"].map((id) => byId(id, LabElement));
  const [solver, region, proof] = labs;

  /** @type {{ lab: LabElement } | undefined} */
  let running;
  /** @type {unknown} The latest board, while it waits its turn. */
  let waiting;
  let shownAt = -Infinity;

  // What was said of a board is void once the user changes it.
  session.addEventListener("change", () => {
    if (!session.status.searched && labs.some((lab) => !lab.hidden)) abandon();
  });

  function abandon() {
    for (const lab of labs) {
      lab.reset();
      lab.hidden = true;
    }
    [running, waiting] = [undefined, undefined];
    button.textContent = "Solve";
  }

  /** @type {(lab: LabElement, target: string, attributes: object) => Promise<void>} */
  async function run(lab, target, attributes) {
    abandon();
    const own = (running = { lab });
    button.textContent = "Stop";
    Object.assign(lab, attributes, { time: `${byId("time", HTMLSelectElement).value}s`, hidden: false });
    if (lab !== proof) steer(lab);
    session.change(() => explorer.beginSearch(target));
    await lab.start();
    if (running !== own) return;
    showWaiting();
    running = undefined;
    button.textContent = "Solve";
    session.change(() => explorer.endSearch());
  }

  /** @param {Event} event */
  function show(event) {
    const { board, filling } = /** @type {CustomEvent} */ (event).detail;
    const [hasTimer, delay] = [Boolean(waiting), shownAt + MIN_MILLISECONDS_BETWEEN_BOARDS - performance.now()];
    waiting = board;
    // A count's filling comes at the press of a button, which must not wait. And while a board is drawn at once, the
    // worker that found it has no slice, which leaves the page a core.
    if (filling || delay <= 0) showWaiting();
    else if (!hasTimer) setTimeout(showWaiting, delay);
  }

  function showWaiting() {
    const board = waiting;
    if (!board) return;
    [waiting, shownAt] = [undefined, performance.now()];
    session.change(() => explorer.found(JSON.stringify(board)));
  }

  for (const lab of labs) lab.addEventListener("e2-change", show);
  button.addEventListener("click", () => {
    if (running) return running.lab.stop();
    session.run("deselect", "panel search");
    run(solver, "solve", { puzzle: byId("puzzle", HTMLSelectElement).value || explorer.export("puzzle").text });
  });
  byId("panel").addEventListener("click", (event) => {
    const { search, cells } = closest(event, '[data-search]:not([aria-disabled="true"])')?.dataset ?? {};
    if (!search) return;
    if (search === "improve") session.run("deselect");
    const board = explorer.address();
    if (search === "prove") run(proof, search, { board, cells });
    else run(region, search, { search, board, cells: new URLSearchParams(board).get("region") });
  });
}
