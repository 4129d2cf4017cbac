// The one script that a page needs: it defines every Edgewise element.

import "./elements/board.js";
import "./elements/compare.js";
import "./elements/play.js";

import { BoardsElement } from "./elements/boards.js";
import { defineLab } from "./elements/lab.js";
import { LABS } from "./registry.js";

for (const [tag, { isPublic }] of Object.entries(LABS)) if (isPublic) defineLab(tag, tag === "e2-boards" ? BoardsElement : undefined);

export * from "./api.js";
export { loadCore } from "./core.js";
