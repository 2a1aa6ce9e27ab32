import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { blocksOf, follow, ROOT, shell } from "../docs/manual.mjs";
import { folderWith } from "./packages.mjs";

test("the npm tarball has the module, its types and the command line", (t) => {
  const folder = folderWith(t, ".tgz");
  shell("echo {} >package.json && npm install --offline --no-audit --no-fund ./*.tgz", folder);
  assert.ok(follow(blocksOf("docs/apis.md", "JavaScript"), folder) > 0);

  const env = { TSC: path.join(ROOT, "node_modules/.bin/tsc") };
  const check = '"$TSC" --noEmit --strict --target es2022 --module nodenext use.mts';
  shell(`echo 'import { load } from "kumiko"; (await load()).compile(1);' >use.mts`, folder);
  assert.match(shell(`${check} || true`, folder, { env }), /^use\.mts.*'number' is not assignable.*\n$/);
});
