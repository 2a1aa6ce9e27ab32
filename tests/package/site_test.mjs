import assert from "node:assert/strict";
import { test } from "node:test";
import { startBrowser } from "../browser/harness.mjs";
import { blocksOf, shell } from "../docs/manual.mjs";
import { folderWith } from "./packages.mjs";

test("the zipped site runs from a sub-path, and asks for nothing that it lacks", async (t) => {
  const folder = folderWith(t, ".zip");
  shell("mkdir site && cd site && cmake -E tar xf ../*.zip", folder);
  const browser = await startBrowser(`${folder}/site`);
  t.after(() => browser.stop());
  const page = await browser.newPage();
  const missing = [];
  page.on("response", (response) => response.ok() || missing.push(response.url()));
  await browser.load(page);

  const [example] = blocksOf("docs/playground.md", "`window.kumiko`");
  await page.evaluate(`(async () => { ${example.body} })()`);
  assert.deepEqual(await page.evaluate("kumiko.outputs()"), { twice: 42 });
  assert.deepEqual(missing, []);
});
