import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { announces, ask, click, coloursIn, command, placeOf, press, useBrowser } from "./fixtures.mjs";

const open = useBrowser();

const SPREAD = `schema do
  input do
    array :xs do float :x end
    float :k
  end
  let :mean, fn(:sum, input.xs.x) / 4.0
  value :area, (input.k + 1.0) * (input.k + 1.0)
  value :gaps, fn(:sum, input.xs.x - mean)
end
`;

async function openSpread(t) {
  const page = await open(t);
  await ask(page, "setSchema", SPREAD);
  await ask(page, "setInput", '{"xs": [2, 4, 4, 6], "k": 2}');
  return page;
}

const inspectorSays = (page, text) => page.locator("#accessible-inspector").getByText(text).waitFor();
const statusSays = (page, text) => page.locator("#accessible-stages").getByText(text).waitFor();
const appears = (page, control) => page.waitForFunction((name) => window.kumiko.locate(name), control);

test("the caret lights an expression in the columns, and a line lights its source", async (t) => {
  const page = await openSpread(t);
  await press(page, "Control+f");
  await page.keyboard.type("- mean");
  await press(page, "Escape", "ArrowLeft");
  await inspectorSays(page, "input.xs.x - mean");
  // The line is far down in each column, which has scrolled to it.
  for (const [name, title] of [["snast", "SNAST"], ["lir_00_unoptimized", "Lower"]]) {
    await click(page, `chip ${name}`);
    await appears(page, `lit in ${title}`);
  }
  const source = await ask(page, "locate", "lit source");

  const line = await ask(page, "locate", "lit in Lower");
  await page.mouse.move(line.x + 200, line.y + line.height * 1.5);
  await appears(page, "hovered source");
  await page.mouse.click(line.x + 200, line.y + line.height * 1.5);
  await inspectorSays(page, "acc_add sum");
  assert.ok((await ask(page, "locate", "lit source")).width > source.width, "the whole sum is lit");
});

test("a diff marks a merged line, which tells its history, and a pass can be stepped", async (t) => {
  const page = await openSpread(t);
  await command(page, "Filter by declaration");
  await page.keyboard.insertText("area");
  await press(page, "Enter");
  await click(page, "chip lir_02_1_cse");
  const merged = await ask(page, "locate", "merged in CSE");
  assert.ok((await coloursIn(page, merged)).length > 20, "the line is drawn");
  await click(page, "merged in CSE");
  await inspectorSays(page, /From line 7, merged with %t\d+/);

  await click(page, "Step", "Previous rewrite");
  assert.equal(await ask(page, "locate", "merged in CSE"), null);
  await click(page, "Next rewrite");
  await appears(page, "merged in CSE");
});

test("a remark gives its reason, and leads to its loop", async (t) => {
  const page = await openSpread(t);
  await click(page, "chip lir_04_1_loop_fusion");
  await click(page, "Remarks");
  const reason = "not fused: this loop over xs needs mean, which is ready only when the earlier loop ends";
  await inspectorSays(page, reason);
  await click(page, `row ${reason}: gaps`);
  await inspectorSays(page, "Show where");
  await appears(page, "lit source");
  await appears(page, "lit in Fuse");
});

test("a pass is dragged elsewhere, and the stages still agree", async (t) => {
  const page = await openSpread(t);
  const [x, y] = await placeOf(page, "chip lir_02_1_cse");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move((await placeOf(page, "chip lir_02_inlined"))[0], y, { steps: 4 });
  await page.mouse.up();
  await page.waitForFunction(
    () => window.kumiko.locate("chip lir_02_1_cse").x < window.kumiko.locate("chip lir_02_inlined").x,
  );
  await statusSays(page, "All 13 stages agree");
});

test("a click on a result explains it", async (t) => {
  const page = await openSpread(t);
  await click(page, "cell area");
  await inspectorSays(page, /area: 9\.0[^]*input\.k: 2\.0/);
});

test("a lesson is taken, presented, and shared at its step", async (t) => {
  const page = await open(t);
  await command(page, "Loop-invariant code motion");
  await announces(page, "step 1 of 4");
  await click(page, "Next");
  await inspectorSays(page, "hoisted out of cells, hoisted out of rows");
  await appears(page, "moved in LICM");
  await click(page, "Present");
  assert.equal(await ask(page, "locate", "Share"), null);
  await press(page, "PageDown");
  await appears(page, "Next rewrite");
  await press(page, "Control+]");
  await announces(page, "step 3 of 4");

  const other = await open(t);
  await other.goto(await ask(page, "shareUrl"));
  await inspectorSays(other, "depends on the element");
  await appears(other, "Leave presentation mode");
  await appears(other, "lit in LICM");
});

test("a teacher makes a lesson, and a student opens its link", async (t) => {
  const page = await openSpread(t);
  for (const [stage, text] of [["ast", "See the <b>tree</b>.\nTry: Fold it."], ["lir_02_1_cse", "Three merges."]]) {
    await click(page, `chip ${stage}`, "Lessons", "Add this view as a step");
    await page.keyboard.type(text);
    await click(page, "Done");
  }
  await click(page, "Back");

  const student = await open(t, { url: await ask(page, "shareUrl") });
  await announces(student, "step 1 of 2. See the <b>tree</b>. Try: Fold it.");
  assert.equal(await student.locator("b").count(), 0);
  await appears(student, "AST text");
  await click(student, "Next");
  await appears(student, "merged in CSE");
});

test("a broken pass is caught and named", async (t) => {
  const page = await open(t);
  await command(page, "Catching a miscompile");
  await statusSays(page, "broken-cse made LIR that is not valid");
});

test("pasted MLIR is lowered, run and linked", async (t) => {
  const page = await open(t);
  await ask(page, "setSchema", `func.func @main(%a: memref<2xf32>, %b: memref<2xf32>, %dot: memref<f32>) {
  linalg.dot ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%dot : memref<f32>)
  return
}`);
  await click(page, "Make arguments");
  assert.deepEqual(await ask(page, "diagnostics"), []);
  await ask(page, "setInput", "[[1, 2], [3, 4], 0]");
  assert.equal((await ask(page, "outputs"))["%dot"], 11);
  await statusSays(page, "All 3 stages agree");
  await click(page, "chip loops", "new in Sequential loops");
  await inspectorSays(page, "linalg.dot");
  await appears(page, "lit source");
});

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return download.path();
}

test("generated code, a handout and a golden case are downloaded", async (t) => {
  const page = await openSpread(t);
  await command(page, "Show as JavaScript");
  const code = readFileSync(await downloaded(page, () => click(page, "Download JavaScript")), "utf8");
  const module = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.equal(module._area({ xs: [], k: 2 }), 9);

  const handout = await downloaded(page, () => command(page, "as a handout"));
  assert.match(readFileSync(handout, "utf8"), /Inline[^]*merged with %t[^]*Final/);

  // Python reads the archive, and checks each file's checksum as it does.
  const archive = await downloaded(page, () => command(page, "as a golden case"));
  const script = `import sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
files = {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}
sys.stdout.buffer.write(files["expected.json"])`;
  const expected = JSON.parse(execFileSync("python3", ["-c", script, archive], { encoding: "utf8" }));
  assert.deepEqual(expected, await ask(page, "outputs"));
});
