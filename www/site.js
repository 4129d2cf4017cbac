// What every page of the site starts with: the theme, and a header that leads to the other pages.

import { closest, create } from "./runtime/dom.js";
import { theme } from "./runtime/theme.js";

/**
 * A lab with `withBoard` opens the board in `#board=…`, and the explorer links to it in those words.
 * @type {{ file: string, title: string, about: string, withBoard?: string }[]}
 */
export const LAB_PAGES = [
  { file: "orders.html", title: "Fill orders", about: "Which cell to fill next", withBoard: "Fill orders" },
  { file: "frame.html", title: "The frame", about: "Rim pieces that can trade places", withBoard: "Take its frame" },
  { file: "replay.html", title: "Replay", about: "A record, rebuilt by a search", withBoard: "Replay it" },
  { file: "repair.html", title: "Repair", about: "Mending a full board", withBoard: "Repair it" },
  { file: "boards.html", title: "Collections", about: "Thousands of boards at once" },
  { file: "hunts.html", title: "Hunts", about: "Long runs, and a benchmark" },
];

const header = /** @type {HTMLElement | null} */ (document.querySelector("header.site"));
/** The manual's pages lie a folder down. */
const root = header?.dataset.root ?? "";

/** Some hosts drop the ending from a page's address. */
const stem = (/** @type {string} */ path) => path.replace(/^.*\/|\.html$/g, "") || "index";

/** @type {(file: string, ...children: (Node | string)[]) => HTMLElement} */
function link(file, ...children) {
  const isCurrent = file.startsWith("manual/") ? root !== "" : root === "" && stem(file) === stem(location.pathname);
  return create("a", { href: root + file, ariaCurrent: isCurrent ? "page" : null }, ...children);
}

const labLinks = LAB_PAGES.map(({ file, title, about }) => link(file, title, create("small", {}, about)));
const labs = create("details", {}, create("summary", {}, "Labs"), create("div", {}, ...labLinks));
const icon = create("img", { src: `${root}icon.svg`, alt: "", width: 26, height: 26 });

document.adoptedStyleSheets = [theme, ...document.adoptedStyleSheets];
header?.replaceChildren(
  create("a", { className: "brand", href: root || "./", ariaLabel: "Edgewise" }, icon, create("span", {}, "Edgewise")),
  create("nav", { ariaLabel: "Site" }, link("play.html", "Play"), link("learn.html", "Learn"), link("index.html", "Explorer"), labs, link("manual/index.html", "Manual")),
);
document.addEventListener("pointerdown", (event) => closest(event, "header.site details") || (labs.open = false));
labs.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  labs.open = false;
  labs.querySelector("summary")?.focus();
});
