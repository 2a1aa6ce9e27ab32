// make_inputs.mjs FOLDER SCALE: writes the input of each schema here, the same on every run. The
// work grows in proportion to the scale.

import { mkdirSync, writeFileSync } from "node:fs";

const folder = process.argv[2];
const scale = Number(process.argv[3]);
let state = 1;

/**
 * Lehmer's generator, whose products stay exact in a double.
 * @param {number} limit
 * @returns {number} a whole number from 0 to limit - 1
 */
function randomBelow(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

/**
 * @param {number} count
 * @param {() => unknown} make
 */
const several = (count, make) => Array.from({ length: Math.round(count) }, make);

const makeLine = () => ({ price: (50 + randomBelow(4950)) / 100, quantity: 1 + randomBelow(12) });
const makeOrder = () => ({ member: randomBelow(3) === 0, lines: several(randomBelow(12), makeLine) });
const makeTown = () => ({ east: randomBelow(9000) / 10, north: randomBelow(9000) / 10, people: randomBelow(50_000) });
const side = Math.sqrt(scale);

const inputs = {
  orders: { tax_rate: 0.2, orders: several(50_000 * scale, makeOrder) },
  plate: { rows: several(500 * side, () => several(500 * side, () => randomBelow(1000) / 10)) },
  towns: { towns: several(1000 * side, makeTown) },
};

mkdirSync(folder, { recursive: true });
for (const [name, input] of Object.entries(inputs)) writeFileSync(`${folder}/${name}.json`, JSON.stringify(input));
