// Runs a schema three ways: with `kumiko run`, as JavaScript and as Ruby.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.KUMIKO ?? path.join(root, "build/native/kumiko");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kumiko-emit-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
let files = 0;

/** @param {string} text @param {string} extension */
export function temporaryFile(text, extension) {
  const file = path.join(folder, `file${++files}${extension}`);
  fs.writeFileSync(file, text);
  return file;
}

/** @param {string} command @param {string[]} words @param {string} [input] */
export function spawn(command, words, input) {
  const done = spawnSync(command, words, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ifError(done.error);
  return done;
}

/** @param {string} command @param {string[]} words @param {string} [input] */
export function output(command, words, input) {
  const done = spawn(command, words, input);
  assert.equal(done.status, 0, done.stderr + done.stdout);
  return done.stdout;
}

/** @param {string[]} words @param {string} [input] */
export const kumiko = (words, input) => spawn(program, words, input);

/** @param {string} inputs @param {string} declarations */
export const schemaFile = (inputs, declarations, hint = "") =>
  temporaryFile(`schema do ${hint}\ninput do ${inputs} end\n${declarations}\nend\n`, ".kumi");

/** @param {string} target @param {string} schema */
export const emit = (target, schema) => output(program, ["emit", target, schema]);

/** @param {string} schema @returns {Promise<Record<string, (...data: any[]) => any>>} */
export const javascript = (schema) =>
  import(pathToFileURL(temporaryFile(emit("js", schema), ".mjs")).href);

/** Runs a script in which `M` is the schema's module. @param {string} schema @param {string} script */
export function ruby(schema, script) {
  const name = "M = Kumi::Compiled.const_get(Kumi::Compiled.constants.first)";
  return output("ruby", [temporaryFile(`${emit("ruby", schema)}\n${name}\n${script}`, ".rb")]);
}

/**
 * JSON in which an integer is a BigInt, so that it is exact and differs from a float.
 * @param {string} json
 */
export function parseExactly(json) {
  const marked = json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) ? `{"$integer":"${token}"}` : token,
  );
  return JSON.parse(marked, (_, value) => (value?.$integer ? BigInt(value.$integer) : value));
}

/**
 * Whether a result is the one wanted, which comes from `parseExactly`.
 * @param {any} wanted @param {any} actual
 * @param {boolean} isJavaScript  It has one kind of number, and real NaN and infinities.
 * @param {number} tolerance  Relative, for floats. At 0, even the sign of zero counts.
 * @returns {boolean}
 */
export function agrees(wanted, actual, isJavaScript, tolerance = 0) {
  if (isJavaScript && typeof actual === "number") {
    if (typeof wanted === "bigint") {
      return Number.isSafeInteger(actual) && Object.is(Number(wanted), actual);
    }
    if (!Number.isFinite(actual)) return wanted === String(actual);
  }
  if (typeof wanted === "number" && typeof actual === "number" && tolerance > 0) {
    return Math.abs(wanted - actual) <= tolerance * Math.max(Math.abs(wanted), 1e-3);
  }
  if (wanted === null || actual === null || typeof wanted !== "object") {
    return Object.is(wanted, actual);
  }
  const keys = Object.keys(wanted);
  return (
    Object.getPrototypeOf(wanted) === Object.getPrototypeOf(actual) &&
    keys.length === Object.keys(actual).length &&
    keys.every((key) => agrees(wanted[key], actual[key], isJavaScript, tolerance))
  );
}

/** @typedef {{ schema: string, names: string[], inputs: string[] }} Job */

/**
 * For each job and input, the results by name, or the message of an error. One Ruby runs them all.
 * @param {Job[]} jobs @returns {any[][]}
 */
export function runInRuby(jobs) {
  const list = jobs.map((job) => ({
    ...job,
    file: temporaryFile(emit("ruby", job.schema), ".rb"),
  }));
  const runner = fileURLToPath(new URL("run_jobs.rb", import.meta.url));
  const lines = output("ruby", ["-Eutf-8", runner], JSON.stringify(list)).trimEnd().split("\n");
  return lines.map(parseExactly);
}

/**
 * The results by name. `run` must give the same, and nothing may change the input.
 * @param {Record<string, (input: any) => any>} module @param {string[]} names @param {string} json
 */
export function callEach(module, names, json) {
  const input = JSON.parse(json, (_, value) => Object.freeze(value));
  const results = Object.fromEntries(names.map((name) => [name, module["_" + name](input)]));
  assert.deepEqual(module.run(input), results);
  return results;
}

/** For each input, the results by name, or the error. @param {Job} job @returns {Promise<any[]>} */
export async function runInJavaScript({ schema, names, inputs }) {
  const module = await javascript(schema);
  return inputs.map((text) => {
    try {
      return callEach(module, names, text);
    } catch (error) {
      return error;
    }
  });
}

/** For each input, the results by name, or null. @param {Job} job @returns {any[]} */
export function runInKumiko({ schema, inputs }) {
  const done = kumiko(["run", schema, "-", "--lines", "--keep-going"], inputs.join("\n"));
  assert.notEqual(done.stdout, "", done.stderr);
  return done.stdout.trimEnd().split("\n").map(parseExactly);
}
