// The one script that a page needs: it defines every Edgewise element.

import "./elements/bits.js";
import "./elements/board.js";
import "./elements/compare.js";
import "./elements/orders.js";
import "./elements/frame.js";
import "./elements/race.js";
import "./elements/repair.js";
import "./elements/replay.js";
import "./elements/solve.js";
import "./elements/study.js";

export * from "./api.js";
export { loadCore } from "./core.js";
