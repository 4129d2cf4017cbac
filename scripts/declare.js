// Writes what follows from the library's declarations of settings into a built site: registry.js, from which the labs'
// elements are defined before the module has loaded, and types/settings.d.ts. Usage: node scripts/declare.js DIRECTORY

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const site = resolve(process.argv[2]);
const core = await import(pathToFileURL(join(site, "edgewise.js")));
core.initSync({ module: readFileSync(join(site, "edgewise_bg.wasm")) });
const { labs, studies, solve } = core.declarations();

const names = (settings, areSwitches) => settings.filter(({ takes }) => (takes === "switch") === areSwitches).map(({ name }) => name);
const registry = labs.map(({ name, is_public, settings }) => [name, { isPublic: is_public, settings: names(settings, false), switches: names(settings, true) }]);
writeFileSync(join(site, "registry.js"), `export const LABS = ${JSON.stringify(Object.fromEntries(registry))};\n`);

const OPTION_TYPES = { list: "string | number | (string | number)[]", board: "string | object", puzzle: "string | object" };
const option = ({ name, takes }) => `"${name}"?: ${OPTION_TYPES[takes] ?? "string | number"};`;

function property({ name, takes }) {
  const camel = name.replace(/-./g, (dashed) => dashed[1].toUpperCase());
  return takes === "switch" ? `${camel}: boolean;` : `get ${camel}(): string | null; set ${camel}(value: unknown);`;
}

const members = (settings, member) => `{\n${settings.map((setting) => `    /** ${setting.help} */\n    ${member(setting)}\n`).join("")}  }`;
const byName = (declared, member) => `{\n${declared.map(({ name, settings }) => `  "${name}": ${members(settings, member)};\n`).join("")}}`;
writeFileSync(
  join(site, "types/settings.d.ts"),
  `/** Each lab's attributes, as its properties. */
export interface LabProperties ${byName(labs.filter(({ is_public }) => is_public), property)}

/** The same attributes, as the options of a function. */
export interface LabSettings ${byName(labs.filter(({ is_public }) => is_public), option)}

export interface StudySettings ${byName(studies, option)}

export interface SolveSettings ${members(solve.settings, option)}
`,
);
