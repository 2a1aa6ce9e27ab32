// run_emitted.mjs JOBS: runs generated JavaScript and Ruby for emitted_test.cpp, and prints a line
// for each job: "agreed", "beyond JavaScript", or what went wrong.

import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

import { agrees, callEach, parseExactly, spawn, temporaryFile } from "../emit/harness.mjs";

/**
 * For each input, `wanted` has the evaluator's JSON, or else how the message must start: "in `" for
 * a run error, and the JSON path for a data error.
 * @type {{ javascript: string, ruby: string, names: string[], inputs: string[], wanted: string[] }[]}
 */
const jobs = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));

/** @param {typeof jobs} some @returns {any[][]} for each job and input, the results or a message */
function runInRuby(some) {
  const list = some.map(({ ruby, names, inputs }) => ({ file: temporaryFile(ruby, ".rb"), names, inputs }));
  const runner = fileURLToPath(new URL("../emit/run_jobs.rb", import.meta.url));
  const done = spawn("ruby", ["-Eutf-8", runner], JSON.stringify(list));
  const results = done.stdout.split("\n").slice(0, -1).map(parseExactly);
  if (done.status === 0) return results;
  return [...results, [`a crash: ${done.stderr}`], ...runInRuby(some.slice(results.length + 1))];
}

/** @param {typeof jobs[0]} job @param {string} input @returns {Promise<any>} the results, or the error */
async function runInJavaScript(job, input) {
  try {
    const module = await import(`data:text/javascript;base64,${Buffer.from(job.javascript).toString("base64")}`);
    return callEach(module, job.names, input);
  } catch (error) {
    return error;
  }
}

/** @param {string} wanted @param {any} result @param {boolean} isJavaScript @param {number} tolerance */
function isRight(wanted, result, isJavaScript, tolerance) {
  if (wanted.startsWith("{")) return agrees(parseExactly(wanted), result, isJavaScript, tolerance);
  const message = result instanceof Error ? result.message : result;
  return typeof message === "string" && message.startsWith(wanted);
}

/** @param {unknown} result */
const shown = (result) => inspect(result, { depth: 9, breakLength: Infinity, compact: true }).slice(0, 400);

/** @param {typeof jobs[0]} job @param {any[]} fromRuby */
async function verdictOn(job, fromRuby) {
  // The last digit of a power is the platform's.
  const tolerance = job.javascript.includes("floatPower(") ? 1e-12 : 0;
  let verdict = "agreed";
  for (const [i, input] of job.inputs.entries()) {
    const wanted = job.wanted[i];
    const context = `, not ${shown(wanted)}, on ${input.replaceAll("\n", " ")}`;
    if (!isRight(wanted, fromRuby[i], false, 0)) return `Ruby gives ${shown(fromRuby[i])}${context}`;
    const result = await runInJavaScript(job, input);
    if (isRight(wanted, result, true, tolerance)) continue;
    if (!(result instanceof RangeError && /2\^53|may have been rounded/.test(result.message))) {
      return `JavaScript gives ${shown(result instanceof Error ? String(result) : result)}${context}`;
    }
    verdict = "beyond JavaScript";
  }
  return verdict;
}

const fromRuby = runInRuby(jobs);
for (const [i, job] of jobs.entries()) console.log(await verdictOn(job, fromRuby[i]));
