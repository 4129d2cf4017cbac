// Keeps the address in step with the explorer, and the explorer with the address.

import { attempt } from "./dom.js";

/** A change of address costs the browser more than an edit does, and Safari refuses over a hundred in ten seconds. */
const PAUSE_MS = 120;
const UNDO_KEY = "edgewise.undo";

/** Viewer links may put their parameters after "?", where trackers put theirs too. */
const holdsBoard = () => location.hash !== "" || /board_edges/i.test(location.search);

/** @param {import("../explorer/session.js").Session} session */
export function followAddress(session) {
  const home = session.explorer.address();
  let chapter = session.status.chapter;
  let shown = home;
  /** The latest state, while it waits for its turn. */
  let pending = "";
  let opensChapter = false;

  function read() {
    [pending, opensChapter] = ["", false];
    attempt(() =>
      session.change((explorer) => {
        explorer.open(holdsBoard() ? location.href : home, false);
        [chapter, shown] = [explorer.status().chapter, explorer.address()];
      }),
    );
  }

  function flush() {
    if (pending) history[opensChapter ? "pushState" : "replaceState"](null, "", `${location.pathname}#${pending}`);
    [pending, opensChapter] = ["", false];
  }

  function write() {
    const address = session.explorer.address();
    if (address === shown) return;
    if (session.status.chapter !== chapter) {
      flush();
      opensChapter = true;
    }
    if (!pending) setTimeout(flush, opensChapter ? 0 : PAUSE_MS);
    [pending, chapter, shown] = [address, session.status.chapter, address];
  }

  if (holdsBoard()) {
    read();
    session.run("forget-undo");
  }
  keepUndoSteps(session, () => pending);
  session.addEventListener("change", write);
  addEventListener("popstate", read);
}

/**
 * Carries undo over a reload, with any edit too fresh to have reached the address.
 * Where storage is blocked, the address alone has to do.
 * @type {(session: import("../explorer/session.js").Session, pending: () => string) => void}
 */
function keepUndoSteps(session, pending) {
  try {
    const saved = JSON.parse(sessionStorage.getItem(UNDO_KEY) ?? "{}");
    if (saved.version === 1 && saved.href === location.href) {
      session.change((explorer) => {
        if (saved.pending) explorer.open(saved.pending, false);
        explorer.restoreUndoSteps(saved.steps);
      });
      if (saved.pending) history.replaceState(null, "", `#${saved.pending}`);
    }
  } catch {
    // See above.
  }
  addEventListener("pagehide", () => {
    const saved = { version: 1, href: location.href, pending: pending(), steps: session.explorer.undoSteps() };
    try {
      sessionStorage.setItem(UNDO_KEY, JSON.stringify(saved));
    } catch {
      // See above.
    }
  });
}
