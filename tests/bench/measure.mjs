// measure.mjs KUMIKO SCHEMAS INPUTS: prints how time and memory grow. Each NAME.kumi in the folder
// SCHEMAS has its input in INPUTS/1/NAME.json, and one with ten times the work in INPUTS/10.

import { spawnSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const [kumiko, schemas, inputs] = process.argv.slice(2);
const megabyte = 1e6;

/**
 * Runs a command, which must succeed.
 * @param {string} program
 * @param {string[]} words
 */
function execute(program, words) {
  const result = spawnSync(program, words, { maxBuffer: Infinity });
  if (result.status !== 0) throw new Error(`${program} ${words.join(" ")}: ${result.error ?? result.stderr}`);
  return result;
}

/**
 * @param {string} schema
 * @param {string} input
 * @returns {Record<string, number>} the milliseconds of each phase
 */
const phases = (schema, input) => JSON.parse(`${execute(kumiko, ["bench", schema, input, "--format", "json"]).stdout}`);

/** @param {Record<string, number>} times */
const fileToJson = (times) => times.read_ms + times.evaluate_ms + times.write_ms;

/** @param {number} number */
const rounded = (number) => Number(number.toPrecision(3));

/** @param {string} name */
function workload(name) {
  const schema = `${schemas}/${name}.kumi`;
  const [smallInput, largeInput] = [1, 10].map((scale) => `${inputs}/${scale}/${name}.json`);
  const small = phases(schema, smallInput);
  const row = Object.fromEntries(Object.entries(small).map(([phase, time]) => [phase, rounded(time)]));
  if (statSync(largeInput).size === statSync(smallInput).size) return row;

  // The sizes take turns, so that one slow moment of the machine cannot decide a ratio.
  const rounds = [1, 2, 3].map(() => [phases(schema, smallInput), phases(schema, largeInput)]);
  /** @param {(times: Record<string, number>) => number} time */
  const growth = (time) => rounds.map(([one, ten]) => time(ten) / time(one) / 10).sort((a, b) => a - b)[1];
  const run = execute("time", ["--format=%M", kumiko, "run", schema, largeInput]);
  return {
    ...row,
    "x10: per element": rounded(growth(fileToJson)),
    "evaluate alone": rounded(growth((times) => times.evaluate_ms)),
    "peak MB": rounded((Number(run.stderr) * 1024) / megabyte),
    "aim MB": rounded((4 * (statSync(largeInput).size + run.stdout.length)) / megabyte + 64),
  };
}

/**
 * Times a schema in which each declaration is made from the one before.
 * @param {number} length
 * @param {(last: string) => string} step
 */
function declarations(length, step) {
  const lines = Array.from({ length }, (_, i) => `let :a${i + 1}, ${step(`a${i}`)}\n`).join("");
  const [schema, input] = [`${inputs}/chain.kumi`, `${inputs}/chain.json`];
  writeFileSync(schema, `schema do input do float :x end let :a0, input.x\n${lines}value :last, a${length} end`);
  writeFileSync(input, '{"x": 1}');
  const time = phases(schema, input).compile_ms;
  return { compile_ms: rounded(time), "for each declaration": rounded(time / length) };
}

const names = readdirSync(schemas).filter((file) => file.endsWith(".kumi")).map((file) => basename(file, ".kumi"));
console.table(Object.fromEntries(names.map((name) => [name, workload(name)])));
console.table({
  "chain of 1,000": declarations(1000, (last) => `${last} + 1`),
  "chain of 10,000": declarations(10_000, (last) => `${last} + 1`),
  "diamond of 100": declarations(100, (last) => `${last} + ${last}`),
  "diamond of 1,000": declarations(1000, (last) => `${last} + ${last}`),
});
