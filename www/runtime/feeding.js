// Gives text to the lab of a collection, and has it work in slices so short that the page stays responsive.

/** @typedef {import("../edgewise.js").Lab} Lab */
/** @typedef {{ path: string, file?: Blob }} Input With no file, it is the gallery. */

const BLOCK = 256 << 10;

/** Unlike a timer, a message is not held back in a hidden tab. @param {AbortSignal} [signal] */
async function nextTask(signal) {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  signal?.throwIfAborted();
}

/** Files as they are, and anything else as a file of its text. @type {(sources: unknown) => Input[]} */
export function asInputs(sources) {
  return [sources].flat().map((source, place, all) => {
    const path = all.length > 1 ? `source ${place + 1}` : "text";
    if (source === "gallery") return { path: source };
    if (source instanceof Blob) return { path: source instanceof File ? source.webkitRelativePath || source.name : path, file: source };
    if (source === null || source === undefined) throw new Error("a source of boards is text, a file or a board");
    return { path, file: new Blob([typeof source === "string" ? source : JSON.stringify(source)]) };
  });
}

/** Does all that the lab has to do. @type {(lab: Lab, signal?: AbortSignal) => Promise<void>} */
export async function work(lab, signal) {
  do await nextTask(signal);
  while (lab.work());
}

/** @param {Uint8Array} start */
const encodingOf = ([first, second]) => (first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");

/**
 * Reads those of the inputs that may hold boards.
 * @type {(lab: Lab, inputs: Input[], signal?: AbortSignal, onProgress?: () => void) => Promise<void>}
 */
export async function feed(lab, inputs, signal, onProgress) {
  const places = lab.chooseFiles(inputs.map(({ path, file }) => ({ path, bytes: file?.size ?? 0 })));
  try {
    for (const { path, file } of Array.from(places, (place) => inputs[place])) {
      lab.command(file ? `begin ${path}` : "gallery");
      let decoder;
      for (let start = 0; file && start < file.size; start += BLOCK) {
        const block = await file.slice(start, start + BLOCK).arrayBuffer().catch(() => undefined);
        signal?.throwIfAborted();
        if (!block) {
          lab.command(`skip ${path}`);
          break;
        }
        decoder ??= new TextDecoder(encodingOf(new Uint8Array(block)));
        lab.command(`text ${decoder.decode(block, { stream: start + BLOCK < file.size })}`);
        await work(lab, signal);
        onProgress?.();
      }
    }
  } finally {
    if (!signal?.aborted) lab.command("end");
  }
}

/** The boards that are kept, as links, CSV or JSON. @type {(lab: Lab, format: string, signal?: AbortSignal) => Promise<Blob>} */
export async function written(lab, format, signal) {
  lab.command(`export ${format}`);
  const parts = [];
  for (let part; (part = lab.write()) !== undefined; await nextTask(signal)) parts.push(new Blob([part]));
  return new Blob(parts);
}
