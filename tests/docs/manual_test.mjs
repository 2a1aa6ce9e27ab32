// The manual's commands print what it shows, its links lead somewhere, and it names every option.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { blocksOf, follow, PAGES, read, ROOT, scratchFolder, shell, writeFiles } from "./manual.mjs";

const programs = path.dirname(process.env.KUMIKO);
const env = { PATH: programs + path.delimiter + process.env.PATH };
// These need the packages, so tests/package follows them.
const INSTALLED = ["docs/apis.md", "docs/installing.md"];

for (const page of PAGES) {
  if (INSTALLED.includes(page) || !read(page).includes("```console")) continue;
  test(`the commands of ${page}`, (t) => {
    const folder = scratchFolder(t);
    mkdirSync(path.join(folder, "build"));
    symlinkSync(programs, path.join(folder, "build/native"));
    symlinkSync(path.join(ROOT, "assets"), path.join(folder, "assets"));
    writeFiles(blocksOf("docs/command-line.md"), folder);
    assert.ok(follow(blocksOf(page), folder, env) > 0);
  });
}

const prose = (page) => read(page).replace(/^```[^]*?^```$/gm, "");
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
  );

test("every link leads to a file, and to a heading in it", () => {
  for (const page of PAGES) {
    for (const [, file, anchor] of prose(page).matchAll(/\]\((?!https:)([^#)]*)(?:#([^)]*))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(existsSync(path.join(ROOT, target)), `${page} links to ${target}`);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${page} links to ${target}#${anchor}`);
    }
  }
});

test("the README lists every page", () => {
  for (const page of PAGES.slice(1)) assert.ok(read("README.md").includes(`(${page})`), page);
});

test("the manual and the man page name every command and option", () => {
  const help = (command) => shell(`kumiko ${command} --help`, ROOT, { env });
  const commands = [...help("").split("SUBCOMMANDS")[1].matchAll(/^ {2}(\w+) /gm)].map(([, name]) => name);
  assert.ok(commands.includes("run"));
  const options = [...commands, "golden verify"].flatMap((command) => help(command).match(/--[a-z][a-z-]+/g));
  const manPage = read("cmake/package/kumiko.1.in").replaceAll("\\-", "-");
  const manual = read("docs/command-line.md") + read("docs/mlir.md");
  for (const command of commands) {
    assert.match(manPage, new RegExp(`^\\.BI? ${command}\\b`, "m"));
    assert.ok(manual.includes(`| \`${command}`), command);
  }
  for (const option of options) {
    assert.ok(manPage.includes(option), `the man page lacks ${option}`);
    assert.ok(manual.includes(option), `the manual lacks ${option}`);
  }
});
