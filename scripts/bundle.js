// Replaces a built site's scripts by a few minified files. Usage: node scripts/bundle.js DIRECTORY

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { rolldown } from "rolldown";

const site = resolve(process.argv[2]);
const files = (ending) => readdirSync(site, { recursive: true }).filter((name) => name.endsWith(ending));
const scriptsOf = (page) => [...readFileSync(join(site, page), "utf8").matchAll(/<script type="module" src="([^":]+)"/g)].map(([, src]) => join(dirname(page), src));

async function bundle(entries) {
  const input = Object.fromEntries(entries.map((name) => [name.replace(/\.js$/, ""), join(site, name)]));
  const build = await rolldown({ input, tsconfig: false, preserveEntrySignatures: "allow-extension" });
  // Shared files lie at the top, where core.js looks for the modules. Their names change with them, for caches.
  return (await build.generate({ minify: true, chunkFileNames: "shared-[hash].js" })).output;
}

// The worker stands alone, so that another bundler can copy it as one file; the others, so as not to split embed.js.
const ALONE = ["worker.js", "embedding/fit.js", "manual/page.js"];
const together = ["embed.js", "api.js", ...files(".html").flatMap(scriptsOf)].filter((name) => !ALONE.includes(name));
const output = (await Promise.all([together, ...ALONE.map((name) => [name])].map(bundle))).flat();
for (const name of files(".js")) rmSync(join(site, name));
for (const name of ["api", "elements", "explorer", "runtime"]) rmSync(join(site, name), { recursive: true });
for (const { fileName, code } of output) {
  mkdirSync(dirname(join(site, fileName)), { recursive: true });
  writeFileSync(join(site, fileName), code);
}
