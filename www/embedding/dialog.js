// The Embed dialog of our own pages, and the buttons that open it.

import { EdgewiseElement } from "../runtime/element.js";
import { css } from "../runtime/theme.js";
import { create } from "../site.js";
import { elementTag, iframeSnippet, scriptSnippet } from "./tags.js";

const styles = css`
  .embed-offer { display: flex; justify-content: end; max-width: none; margin: -1em 0 1em; }
  .embed-offer button { min-height: 2em; padding: 0.1em 0.7em; border-color: transparent; background: none; color: var(--accent); font-size: 14px; }
  #embedding {
    width: min(42em, 100vw - 1.5em);
    max-width: none;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--panel);
    color: var(--ink);
  }
  #embedding::backdrop { background: #0008; }
  #embedding form { padding: 1em 1.2em; }
  #embedding .line { display: flex; align-items: center; justify-content: space-between; gap: 1em; }
  #embedding h2 { margin: 0; font-size: 1.25em; }
  #embedding label { font-weight: 600; }
  #embedding .line:has(label) { margin: 1em 0 0.4em; }
  #embedding textarea { display: block; width: 100%; font: 13px/1.5 var(--mono); word-break: break-all; resize: vertical; }
  #embedding p { margin: 0.9em 0 0; color: var(--muted); }
  @media print { .embed-offer { display: none; } }
`;
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

/** @type {(id: string, label: string, text: string) => HTMLElement[]} */
function snippet(id, label, text) {
  const field = /** @type {HTMLTextAreaElement} */ (create("textarea", { id, value: text, readOnly: true, rows: 4, spellcheck: false }));
  const button = create("button", { type: "button", className: "primary", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // Pages served without https have no clipboard.
      button.textContent = "Selected: now copy it";
    }
  });
  return [create("div", { className: "line" }, create("label", { htmlFor: id }, label), button), field];
}

/** @param {import("./tags.js").Tag} tag */
export function offerEmbedding(tag) {
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  const form = create(
    "form",
    { method: "dialog" },
    create("div", { className: "line" }, create("h2", {}, "Embed this view"), create("button", { ariaLabel: "Close" }, "×")),
    ...snippet("embed-script", "Script and tag", scriptSnippet(tag)),
    ...snippet("embed-iframe", "Iframe, for a host that allows no scripts", iframeSnippet(tag)),
    create(
      "p",
      {},
      "A page needs the script line once, however many tags it has. ",
      isLocal ? "These addresses work only on this computer: for readers, publish the site and embed from there. " : "",
      create("a", { href: "article.html" }, "See an example article."),
    ),
  );
  const dialog = /** @type {HTMLDialogElement} */ (create("dialog", { id: "embedding", ariaLabel: "Embed this view" }, form));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

/** One under each element of the page, titled by the heading above it. */
export function addEmbedButtons() {
  let heading = "";
  for (const element of document.querySelectorAll("main *")) {
    if (element instanceof HTMLHeadingElement) heading = element.textContent ?? "";
    if (!(element instanceof EdgewiseElement)) continue;
    const title = heading;
    const button = create("button", { onclick: async () => offerEmbedding(await elementTag(element, title)) }, "Embed");
    element.after(create("div", { className: "embed-offer" }, button));
  }
}
