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
  "string",
  "fmt/format.h",
  "nlohmann/json.hpp",
  "doctest/doctest.h",
  "core/base/diagnostic.hpp",
  "core/kernels/value.hpp",
  "core/sema/trees/snast.hpp",
  "core/lir/module.hpp",
  "core/lir/walk.hpp",
  "core/engine/plan/graph.hpp",
  "core/mlir/ir/ir.hpp",
  "core/driver/compilation.hpp",
  "core/driver/live_run.hpp",
  "core/inspect/pipeline.hpp",
  "ui/model/workspace/workspace.hpp",
  "ui/model/commands/dialog.hpp",
  "ui/model/session/session.hpp",
  "ui/model/inspector/pages.hpp",
  "ui/model/playground.hpp",
];
const FILES_WORTH_PRECOMPILING_FOR = 6;

/** @typedef {{ file: string, flags: string }} Source */
/** @typedef {{ files: string[], flags: string }} Batch */
/** @typedef {Source & { headers: string[], users: string[] }} Precompiled */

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
      flags: `${flags} ${extraFlags} -O2 -Wno-unknown-warning-option -Qunused-arguments`,
    };
  });
  return batches.filter(({ files }) => files.length > 0);
}

/**
 * Precompiles the slow headers, once for each set of them that several sources reach.
 * @param {Source[]} sources
 * @returns {Promise<Precompiled[]>} The largest sets come first.
 */
async function precompile(sources) {
  if (sources.length < FILES_WORTH_PRECOMPILING_FOR) return [];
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
  if (process.exitCode) return [];
  /** @type {Map<string, string[]>} */
  const included = new Map();
  for (const { commands } of JSON.parse(scan)["translation-units"]) {
    included.set(commands[0]["input-file"], commands[0]["file-deps"]);
  }

  const reaching = sources.map((source) => {
    const reached = included.get(source.file) ?? [];
    return { ...source, headers: PRECOMPILED.filter((name) => reached.some((file) => file.endsWith(`/${name}`))) };
  });

  /** @type {Precompiled[]} */
  const sets = [];
  // A source whose own set is too rare makes do with the largest that it includes.
  for (const { headers, flags } of reaching.sort((a, b) => b.headers.length - a.headers.length)) {
    const users = reaching.filter(
      (source) =>
        headers.every((header) => source.headers.includes(header)) &&
        !sets.some((set) => set.users.includes(source.file)),
    );
    if (headers.length === 0 || users.length < FILES_WORTH_PRECOMPILING_FOR) continue;
    const file = writeIncludes(`headers_${sets.length}.hpp`, headers);
    sets.push({ file, flags, headers, users: users.map((user) => user.file) });
  }
  await runAll(
    sets.map(
      ({ file, flags }) => `${quote(clang)} ${flags} -fpch-instantiate-templates ${quote(file)} -o ${quote(file)}.pch`,
    ),
  );
  return process.exitCode ? [] : sets;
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
const sets = await precompile(batched);

/**
 * Adds the precompiled header that suits one of the files best.
 * @param {string[]} files
 * @param {string} flags
 */
function flagsFor(files, flags) {
  const set = sets.find(({ users }) => files.some((file) => users.includes(file)));
  return set ? `${flags} -include-pch ${quote(set.file)}.pch` : flags;
}

// Checks of macros see nothing of a precompiled header, so each is also checked as text.
const firstToHave = new Set(PRECOMPILED.flatMap((name) => sets.find(({ headers }) => headers.includes(name)) ?? []));
await runAll([
  ...batches.map(({ files, flags }, index) =>
    tidyCommand({
      file: files.length > 1 ? writeIncludes(`batch_${index}.cpp`, files) : files[0],
      flags: flagsFor(files, flags),
    }),
  ),
  ...[...firstToHave].map((set) => tidyCommand(set)),
  ...batched.map(({ file, flags }) =>
    tidyCommand({ file, flags: flagsFor([file], flags) }, `--checks=${quote(MAIN_FILE_CHECKS)}`),
  ),
]);
