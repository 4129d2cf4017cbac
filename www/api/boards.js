import { loadCore } from "../core.js";
import { LABS } from "../registry.js";
import { asInputs, feed, work, written } from "../runtime/feeding.js";
import { asText } from "./running.js";

const TAG = "e2-boards";

/** @param {[string, unknown]} option */
function asAttribute([key, value]) {
  const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const { settings, switches } = LABS[TAG];
  if (name === "sample" || ![...settings, ...switches].includes(name)) throw new Error(`boards has no option “${key}”`);
  return value === undefined || value === null || value === false ? [] : [[name, asText(value)]];
}

/** @type {typeof import("../types/boards.js").boards} */
export async function boards(sources, options = {}, { signal } = {}) {
  const [inputs, attributes] = [asInputs(sources), Object.entries(options).flatMap(asAttribute)];
  const lab = new (await loadCore()).Lab(TAG);
  try {
    lab.configure(attributes, {});
    const [problem] = lab.takeUpdate().problems;
    if (problem) throw new Error(problem);
    lab.command("clear");
    await feed(lab, inputs, signal);
    await work(lab, signal);
    return JSON.parse(await (await written(lab, "json", signal)).text());
  } finally {
    lab.free();
  }
}
