#!/usr/bin/env node
// Measures Improve on one thread: its gain on the beam's boards, and how often it mends a shuffled record.
// Build first with scripts/build. Flags: --time 5s, or --work N for figures that repeat anywhere; --e2 PATH.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const BOARDS = 20;
/** The 97.5th percentile of Student's t, for twenty boards. */
const STUDENT = 2.093;
const RECORD = "riotte-464-1";
const SHUFFLES = 10;
const SHUFFLED_PIECES = 12;
const CLUE_CELLS = [34, 45, 135, 210, 221];

const { values: flags } = parseArgs({
  options: {
    time: { type: "string", default: "5s" },
    work: { type: "string" },
    e2: { type: "string", default: fileURLToPath(new URL("../target/release/e2", import.meta.url)) },
  },
});
const budget = flags.work ? ["--work", flags.work] : ["--time", flags.time, "--threads", "1"];

/** @param {string[]} words */
const e2 = (...words) => JSON.parse(execFileSync(flags.e2, [...words, "--json"], { encoding: "utf8" }));

/** @type {(link: string, seed: number) => any} */
const improve = (link, seed) => e2("repair", link, "--seed", String(seed), ...budget);

/** A seeded order. @type {(cells: number[], seed: string) => number[]} */
function shuffled(cells, seed) {
  const keys = new Map(cells.map((cell) => [cell, createHash("sha256").update(`${seed} ${cell}`).digest().readUInt32BE()]));
  return cells.toSorted((a, b) => Number(keys.get(a)) - Number(keys.get(b)));
}

/** Some unpinned interior pieces change places and turn. @type {(link: string, seed: number) => string} */
function damaged(link, seed) {
  const tiles = link.match(/board_edges=([a-z]+)/)?.[1].match(/..../g) ?? [];
  const interior = [...tiles.keys()].filter((cell) => !tiles[cell].includes("a") && !CLUE_CELLS.includes(cell));
  const cells = shuffled(interior, `cells ${seed}`).slice(0, SHUFFLED_PIECES);
  const pieces = shuffled(cells, `pieces ${seed}`).map((cell) => tiles[cell]);
  cells.forEach((cell, index) => (tiles[cell] = pieces[index].repeat(2).slice(index % 4, (index % 4) + 4)));
  return link.replace(/board_edges=[a-z]+/, `board_edges=${tiles.join("")}`).replace(/&board_pieces=\d+/, "");
}

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

const runs = Array.from({ length: BOARDS }, (_, index) => {
  const beam = e2("solve", "--puzzle", `pinned-${index % 10}`, "--attempt", `beam:${index + 1}:3000`);
  return improve(beam.link, index + 1);
});
const gains = runs.map(({ score, score_before }) => score - score_before);
const margin = STUDENT * Math.sqrt(mean(gains.map((gain) => (gain - mean(gains)) ** 2)) / (BOARDS - 1));
console.log(`beam boards   mean ${mean(runs.map((run) => run.score_before))}; gains ${gains.join(" ")}`);
console.log(`mean gain     ${mean(gains)} (95%: ${(mean(gains) - margin).toFixed(2)} to ${(mean(gains) + margin).toFixed(2)})`);
console.log(`a run         ${mean(runs.map((run) => run.iterations))} iterations, ${mean(runs.map((run) => run.seconds)).toFixed(1)} s`);

const record = e2("score", RECORD);
const mended = Array.from({ length: SHUFFLES }, (_, index) => improve(damaged(record.link, index + 1), index + 1));
console.log(`shuffled      ${mended.map(({ score_before, score }) => `${score_before}→${score}`).join(" ")}`);
console.log(`back to ${record.score}   ${mended.filter(({ score }) => score >= record.score).length} of ${SHUFFLES}`);
