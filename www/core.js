// Loads the WebAssembly module. This file lies beside it, and finds it from its own address.

import init, * as core from "./edgewise.js";

/** @typedef {typeof core} Core */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Promise<Core> | undefined} */
let loaded;

/** @param {string} name A file that is served beside this one. */
export function assetUrl(name) {
  return new URL(name, import.meta.url).href;
}

async function compile() {
  const url = assetUrl("edgewise_bg.wasm");
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Streaming would need a media type that not every static host sends.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`Edgewise could not load ${url}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** Fetched and compiled once for the page and all its workers. */
export function compiledModule() {
  return (compiled ??= compile());
}

/** The library's functions, ready to call. */
export function loadCore() {
  return (loaded ??= compiledModule().then(async (module) => {
    await init({ module_or_path: module });
    return core;
  }));
}

/**
 * The explorer that came with these scripts, wherever they are embedded.
 * @param {string} address From the library's `address_of`, or what follows "#" in a viewer link.
 */
export const explorerUrl = (address) => new URL(`index.html#${address}`, import.meta.url).href;
