// Every way in: paste, drop, a picked file, a card, a built-in puzzle or the generator.

import { closest } from "../explorer/controls.js";
import { attempt, byId, closeDialogs, isTyping, readText, watchFileInput } from "./dom.js";

/** @param {import("../explorer/session.js").Session} session */
export function watchOpening(session) {
  const { core } = session;

  /** @type {(text: string, name?: string) => void} */
  function open(text, name = "") {
    const toCompare = document.querySelector('dialog[open][data-purpose="compare"]') !== null;
    session.change((explorer) => explorer.open(text, name, toCompare));
    closeDialogs();
  }

  /** @param {File[]} files */
  async function openFiles(files) {
    for (const { size } of files) core.checkFileSize(size);
    const read = await Promise.all(files.map(async (file) => ({ name: file.name, text: await readText(file) })));
    const puzzles = files.length > 1 ? read.filter(({ text }) => core.holdsPuzzle(text)) : [];
    for (const { text, name } of new Set([...puzzles, ...read])) open(text, name.replace(/\.\w+$/, ""));
  }

  /** @param {DataTransfer} data */
  const openTransfer = (data) => {
    const [files, text] = [[...data.files], data.getData("text/plain")];
    attempt(() => (files.length > 0 ? openFiles(files) : open(text)));
  };

  document.addEventListener("paste", (event) => {
    if (!isTyping(event) && event.clipboardData) openTransfer(event.clipboardData);
  });
  watchDrops(openTransfer);
  watchFileInput(byId("files", HTMLInputElement), openFiles);
  document.addEventListener("click", (event) => {
    const card = closest(event, "[data-open]");
    if (card) attempt(() => open(`${card.dataset.open}`));
  });

  const pasted = byId("pasted", HTMLTextAreaElement);
  onSubmit("paste", () => {
    open(pasted.value);
    pasted.value = "";
  });
  onSubmit("start", (fields) => {
    if (fields.get("puzzle")) open(`${fields.get("puzzle")}`);
    else session.run("select-all", "clear", "deselect", "panel edit");
    closeDialogs();
  });
  onSubmit("generate", (fields) => {
    const [width, height, colours] = ["width", "height", "colours"].map((name) => Number(fields.get(name)));
    const seed = fields.get("seed") ? Number(fields.get("seed")) : core.freshSeed();
    session.change((explorer) => explorer.generate(width, height, colours, fields.has("framed"), seed));
    closeDialogs();
  });

  const puzzle = byId("puzzle", HTMLSelectElement);
  puzzle.addEventListener("change", () => {
    attempt(() => open(puzzle.value));
    session.run("panel search");
  });
}

/** @type {(id: string, action: (fields: FormData) => void) => void} */
function onSubmit(id, action) {
  const form = byId(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => action(new FormData(form)));
  });
}

/** @param {(data: DataTransfer) => void} take */
function watchDrops(take) {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => classList.toggle("dropping", event.relatedTarget !== null));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    if (event.dataTransfer) take(event.dataTransfer);
  });
}
