// Runs clang-tidy on source files, without reading the same headers once for each of them.
//
//   node tidy.mjs CLANG BUILD_FOLDER JOBS 'EXTRA_FLAGS' FILE...
//
// Every check runs on the batches in which the build compiles the files. A batch hides a missing
// #include, and a few checks and compiler warnings look only at the main file, so each file is
// also compiled alone, with those checks.
//
// Findings go to standard error. Standard output lists the files that this build does not compile.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";

const MAIN_FILE_CHECKS = "-*,misc-unused-using-decls,readability-duplicate-include";

// Slow headers that many files reach. A file is given only those that it includes anyway, so they
// cannot hide a missing #include. A stale list costs time and nothing else.
const PRECOMPILED = [
  "fmt/format.h",
  "doctest/doctest.h",
  "core/kernels/value.hpp",
  "core/sema/trees/snast.hpp",
  "core/lir/module.hpp",
  "core/engine/plan/graph.hpp",
  "core/mlir/ir/ir.hpp",
  "core/driver/compilation.hpp",
  "core/driver/live_run.hpp",
  "ui/model/playground.hpp",
];
const FILES_WORTH_PRECOMPILING_FOR = 4;

/** @typedef {{ file: string, flags: string }} Source */
/** @typedef {{ files: string[], flags: string }} Batch */

const [clang, build, jobs, extraFlags, ...names] = process.argv.slice(2);
const tidy = path.join(path.dirname(clang), "clang-tidy");
const scanner = path.join(path.dirname(clang), "clang-scan-deps");
const scratch = mkdtempSync(path.resolve(build, "tidy-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} word */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @param {string} file A generated file may not be there yet. */
const realPath = (file) => (existsSync(file) ? realpathSync(file) : file);

/**
 * Gives the command's output. If it fails, shows that output, and the script will fail.
 * @param {string} command
 */
async function run(command) {
  const child = spawn(command, { shell: true, stdio: ["ignore", "pipe", "inherit"] });
  const ended = new Promise((resolve) => child.on("close", resolve));
  const output = await text(child.stdout);
  if ((await ended) !== 0) {
    process.stderr.write(output);
    process.exitCode = 1;
  }
  return output;
}

/** @param {string[]} commands */
async function runAll(commands) {
  const queue = commands.values();
  const work = async () => {
    for (const command of queue) await run(command);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, work));
}

/**
 * @param {string} name
 * @param {string[]} files
 */
function writeIncludes(name, files) {
  const file = path.join(scratch, name);
  const lines = files.map((each) => `#include "${each}"  // NOLINT(bugprone-suspicious-include)\n`);
  writeFileSync(file, lines.join(""));
  return file;
}

/**
 * The build's batches, cut down to the named files.
 * @returns {Batch[]}
 */
function readBatches() {
  const wanted = new Set(names.map(realPath));
  /** @type {{ file: string, command: string }[]} */
  const entries = JSON.parse(readFileSync(path.join(build, "compile_commands.json"), "utf8"));
  const batches = entries.map(({ file, command }) => {
    const members = file.includes("/Unity/")
      ? [...readFileSync(file, "utf8").matchAll(/^#include "(.*)"/gm)].map((match) => match[1])
      : [file];
    const flags = command.replace(/^(".*?"|\S+) (.*) -o .*/, "$2");
    return {
      files: members.map(realPath).filter((member) => wanted.has(member)),
      // Files can share a precompiled header only if they have one optimisation level.
      flags: `${flags} ${extraFlags} -O2 -Wno-unknown-warning-option`,
    };
  });
  return batches.filter(({ files }) => files.length > 0);
}

/**
 * Precompiles the slow headers, and gives the sources with the flags that use them.
 * @param {Source[]} sources
 * @returns {Promise<Source[]>}
 */
async function withPrecompiledHeaders(sources) {
  if (sources.length < FILES_WORTH_PRECOMPILING_FOR) return sources;
  const database = path.join(scratch, "sources.json");
  const entries = sources.map(({ file, flags }) => ({
    directory: scratch,
    file,
    command: `${quote(clang)} ${flags} -c ${quote(file)}`,
  }));
  writeFileSync(database, JSON.stringify(entries));
  const scan = await run(
    `${quote(scanner)} -format experimental-full -j ${jobs} -compilation-database ${quote(database)}`,
  );
  // Without precompiled headers, clang-tidy still reports all that is wrong.
  if (process.exitCode) return sources;
  /** @type {Map<string, string[]>} */
  const included = new Map();
  for (const { commands } of JSON.parse(scan)["translation-units"]) {
    included.set(commands[0]["input-file"], commands[0]["file-deps"]);
  }

  /** @type {Map<string, Source[]>} */
  const groups = new Map();
  for (const source of sources) {
    const reached = included.get(source.file) ?? [];
    const headers = PRECOMPILED.filter((name) => reached.some((file) => file.endsWith(`/${name}`))).join();
    groups.set(headers, [...(groups.get(headers) ?? []), source]);
  }

  /** @type {string[]} */
  const commands = [];
  const result = [...groups].flatMap(([headers, group], index) => {
    if (!headers || group.length < FILES_WORTH_PRECOMPILING_FOR) return group;
    const header = writeIncludes(`headers_${index}.hpp`, headers.split(","));
    const output = quote(`${header}.pch`);
    commands.push(`${quote(clang)} ${group[0].flags} -fpch-instantiate-templates ${quote(header)} -o ${output}`);
    return group.map(({ file, flags }) => ({ file, flags: `${flags} -include-pch ${output}` }));
  });
  await runAll(commands);
  return process.exitCode ? sources : result;
}

/**
 * @param {Source} source
 * @param {string} [options]
 */
const tidyCommand = ({ file, flags }, options = "") =>
  `${quote(tidy)} --quiet ${options} ${quote(file)} -- ${flags}`;

const batches = readBatches();
const built = new Set(batches.flatMap(({ files }) => files));
for (const name of names) if (!built.has(realPath(name))) console.log(name);

const batched = batches
  .filter(({ files }) => files.length > 1)
  .flatMap(({ files, flags }) => files.map((file) => ({ file, flags })));
const alone = await withPrecompiledHeaders(batched);
await runAll([
  ...batches.map(({ files, flags }, index) =>
    tidyCommand({ file: files.length > 1 ? writeIncludes(`batch_${index}.cpp`, files) : files[0], flags }),
  ),
  ...alone.map((source) => tidyCommand(source, `--checks=${quote(MAIN_FILE_CHECKS)}`)),
]);
