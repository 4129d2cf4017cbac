// What every page of the site starts with: the theme, and a header that leads to the other pages.

import { theme } from "./runtime/theme.js";

/**
 * A page with `withBoard` opens the board in `#board=…`, and the explorer links to it in those words.
 * @type {{ file: string, title: string, withBoard?: string }[]}
 */
export const PAGES = [
  { file: "index.html", title: "Explorer" },
  { file: "orders.html", title: "Orders", withBoard: "Fill orders" },
  { file: "learn.html", title: "Learn" },
  { file: "frame.html", title: "Frame", withBoard: "Take its frame" },
  { file: "replay.html", title: "Replay", withBoard: "Replay it" },
  { file: "repair.html", title: "Repair", withBoard: "Repair it" },
  { file: "hunts.html", title: "Hunts" },
];

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Some hosts drop the ending from a page's address. */
const stem = (/** @type {string} */ path) => path.replace(/^.*\/|\.html$/g, "") || "index";

const links = PAGES.map(({ file, title }) =>
  create("a", { href: file, ariaCurrent: stem(file) === stem(location.pathname) ? "page" : null }, title),
);
const icon = create("img", { src: "icon.svg", alt: "", width: 26, height: 26 });

document.adoptedStyleSheets = [theme, ...document.adoptedStyleSheets];
document.querySelector("header.site")?.replaceChildren(
  create("a", { className: "brand", href: "./", ariaLabel: "Edgewise" }, icon, create("span", {}, "Edgewise")),
  create("nav", { ariaLabel: "Site" }, ...links),
);
// On the narrowest screens the links scroll.
const current = links.find(({ ariaCurrent }) => ariaCurrent);
if (current?.parentElement) current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 2;
