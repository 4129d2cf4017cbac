// The page of collections. Boards may be dropped or pasted anywhere on it.

import "../labs/page.js";

import { watchDrops } from "../labs/files.js";

const boards = /** @type {import("../elements/boards.js").BoardsElement} */ (document.getElementById("boards"));

document.addEventListener("paste", (event) => boards.paste(event));
boards.addEventListener("drop", (event) => event.stopPropagation());
watchDrops(document.documentElement, (source) => boards.openSource(source));
for (const type of ["dragover", "drop"]) document.addEventListener(type, (event) => event.preventDefault());
