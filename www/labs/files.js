// Files and folders from the reader: picked, or dropped.

import { assetUrl } from "../core.js";
import { create } from "../runtime/dom.js";
import { readText } from "../runtime/files.js";

/** @typedef {{ path: string, file: File }} Given */
/** @typedef {() => Promise<Given[] | undefined>} Source Gives files as they are now, as often as it is asked. */

/** A folder of shards has its hunts one level down; this leaves room for a few more. */
const DEEPEST = 4;

/**
 * Settles with nothing if the reader cancels.
 * @param {boolean} isFolder
 * @param {string} endings Of the files on offer; empty for any.
 * @returns {Promise<Given[] | undefined>}
 */
export function pick(isFolder, endings = ".json") {
  const input = create("input", { type: "file", hidden: true, multiple: true, webkitdirectory: isFolder, accept: isFolder ? "" : endings });
  // Safari drops an input that is in no document, and with it the reader's choice.
  document.body.append(input);
  const picked = new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.oncancel = () => resolve(undefined);
  });
  input.click();
  return picked.finally(() => input.remove());
}

/** @type {(path: string) => Promise<Given[]>} */
export async function fetchFromSite(path) {
  const response = await fetch(assetUrl(path), { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new Error(`Edgewise could not download ${path}. Check the connection, and try again.`);
  const name = path.replace(/.*\//, "");
  return [{ path: name, file: new File([await response.blob()], name) }];
}

/** @type {(entry: FileSystemEntry, depth: number) => Promise<Given[]>} */
async function filesUnder(entry, depth) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[]} */
  const found = [];
  // A reader gives its entries a batch at a time, and then an empty batch.
  while (depth < DEEPEST) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) break;
    // A running hunt's drafts come and go.
    for (const inner of entries.filter(({ name }) => !name.startsWith("."))) found.push(...(await filesUnder(inner, depth + 1)));
  }
  return found;
}

/** @type {(element: HTMLElement, take: (source: Source) => unknown) => void} */
export function watchDrops(element, take) {
  element.addEventListener("drop", ({ dataTransfer }) => {
    // Items can be read only during the event.
    const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const read = () => dropped.map(({ entry, file }) => (entry ? filesUnder(entry, 0) : file ? [{ path: file.name, file }] : []));
    if (dropped.length > 0) take(async () => (await Promise.all(read())).flat());
  });
}

/** Reads those of the files that the lab chooses. @type {(lab: import("../edgewise.js").Lab, given: Given[]) => Promise<void>} */
export async function openFiles(lab, given) {
  const chosen = Array.from(lab.chooseFiles(given.map(({ path, file }) => ({ path, bytes: file.size }))), (place) => given[place]);
  lab.openFiles(await Promise.all(chosen.map(async ({ path, file }) => [path, await readText(file)])));
}
