// Seeded collections of viewer links, for the tests and the benchmark of collections.

import { readFileSync } from "node:fs";

const SIDE = 16;
const PIECES = readFileSync(new URL("../../../src/puzzle/data/pieces.txt", import.meta.url), "utf8").match(/^official 16 16 (\w+)/m)[1].match(/..../g);
const turnedTile = (tile, turns) => tile.slice(4 - turns) + tile.slice(0, 4 - turns);
const NUMBERS = new Map(PIECES.flatMap((piece, place) => [0, 1, 2, 3].map((turns) => [turnedTile(piece, turns), `${place + 1}`.padStart(3, "0")])));
const INNER = Array.from({ length: SIDE * SIDE }, (_, cell) => cell).filter((cell) => [cell % SIDE, cell >> 4].every((at) => at > 0 && at < SIDE - 1));

/** Gives a function that gives whole numbers below a bound. */
export function seeded(state) {
  return (bound) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound);
}

export const tilesOf = (link) => link.match(/board_edges=(\w+)/)[1].match(/..../g);

export const linkOf = (tiles) =>
  `https://e2.bucas.name/#board_w=16&board_h=16&board_edges=${tiles.join("")}&board_pieces=${tiles.map((tile) => NUMBERS.get(tile)).join("")}`;

/** The whole board, a quarter turn clockwise. */
export const turned = (tiles) => tiles.map((_, cell) => turnedTile(tiles[SIDE * (SIDE - 1 - (cell % SIDE)) + (cell >> 4)], 1));

/** A legal board still, after so many swaps of inner pieces. */
export function swapped(tiles, swaps, below) {
  const result = [...tiles];
  for (let swap = 0; swap < swaps; swap++) {
    const [a, b] = [INNER[below(INNER.length)], INNER[below(INNER.length)]];
    [result[a], result[b]] = [turnedTile(result[b], below(4)), result[a]];
  }
  return result;
}

/** Links to boards made from one, with so many swaps each. Every tenth is the one before it, turned. */
export function* links(link, count, swaps, seed = 1) {
  const [tiles, below] = [tilesOf(link), seeded(seed)];
  for (let made = 1, last; made <= count; made++) yield linkOf((last = made % 10 ? swapped(tiles, swaps, below) : turned(last)));
}
