import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, click, coloursIn, command, reload, schemaCell, useBrowser } from "./fixtures.mjs";

const open = useBrowser();
const BLANK_PAPER = { x: 400, y: 860, width: 4, height: 4 };
const SCHEMA = { x: 0, y: 130, width: 400, height: 200 };

async function isDark(page) {
  const [colour] = await coloursIn(page, BLANK_PAPER);
  return parseInt(colour) < 128;
}

async function picture(page, clip) {
  await ask(page, "settled");
  return page.screenshot({ clip });
}

test("the theme follows the system until the button is used", async (t) => {
  const page = await open(t, { colorScheme: "dark" });
  assert.equal(await isDark(page), true);
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await isDark(page), false);
  await click(page, "Dark theme");
  await reload(page);
  assert.equal(await isDark(page), true);
});

test("the canvas has a pixel for each of the screen's, and clicks land", async (t) => {
  const page = await open(t, { viewport: { width: 1000, height: 600 }, deviceScaleFactor: 1.25 });
  const hasWidth = (width) =>
    page.waitForFunction((pixels) => document.querySelector("canvas").width === pixels, width);
  await hasWidth(1250);
  await ask(page, "setSchema", "a\nb\nc");
  await page.mouse.click(...(await schemaCell(page, 1, 20)));
  await page.keyboard.press("!");
  assert.equal(await ask(page, "schema"), "a\nb!\nc");

  const session = await page.context().newCDPSession(page);
  const metrics = { width: 1000, height: 600, deviceScaleFactor: 2, mobile: false };
  await session.send("Emulation.setDeviceMetricsOverride", metrics);
  await page.mouse.move(10, 10);
  await hasWidth(2000);
});

test("small turns of the wheel add up to a large one", async (t) => {
  const page = await open(t);
  const lines = Array.from({ length: 100 }, (_, line) => `# ${`${line} of many `.repeat(20)}`);
  await ask(page, "setSchema", lines.join("\n"));
  await page.mouse.move(300, 300);
  const start = await picture(page, SCHEMA);
  await page.mouse.wheel(100, 100);
  assert.ok(!start.equals(await picture(page, SCHEMA)), "one large turn scrolls");
  await page.mouse.wheel(100, 100);
  const further = await picture(page, SCHEMA);
  await page.mouse.wheel(-100, -100);
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(25, 25);
  assert.ok(further.equals(await picture(page, SCHEMA)));
});

test("an idle page draws nothing", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const request = window.requestAnimationFrame;
      window.frameCount = 0;
      window.requestAnimationFrame = (callback) => {
        window.frameCount++;
        return request(callback);
      };
    });
  const page = await open(t, { prepare });
  await page.mouse.click(300, 300);
  await page.keyboard.type("x");
  // A resting pointer is watched for a moment, in case it wants a tip.
  await page.waitForTimeout(800);
  await ask(page, "settled");
  const frames = await page.evaluate(() => window.frameCount);
  assert.ok(frames > 0);
  await page.waitForTimeout(1000);
  assert.equal(await page.evaluate(() => window.frameCount), frames);
});

test("the picture comes back after the graphics context is lost", async (t) => {
  const page = await open(t);
  await command(page, "Heat diffusion");
  const panes = { x: 0, y: 90, width: 1440, height: 500 };
  const before = await picture(page, panes);
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
    const graphics = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    graphics.loseContext();
    await next("webglcontextlost");
    await new Promise((resolve) => setTimeout(resolve));
    graphics.restoreContext();
    await next("webglcontextrestored");
  });
  assert.ok(before.equals(await picture(page, panes)));
});

test("a grid of 83,000 cells is drawn to its last row, and plays", async (t) => {
  const page = await open(t);
  await command(page, "Life on");
  const { x, y, width, height } = await ask(page, "locate", "grid");
  const lastRow = await coloursIn(page, { x, y: y + height - 1, width, height: 1 });
  assert.equal(lastRow.length, 2);
  const input = await ask(page, "input");
  const { population } = await ask(page, "outputs");
  await click(page, "Play");
  await page.waitForFunction((first) => window.kumiko.outputs().population < first / 2, population);
  await click(page, "Reset");
  assert.equal((await ask(page, "outputs")).population, population);
  assert.ok((await ask(page, "input")) === input);
});

test("the first load is within 2 MB, and a font for Chinese or emoji comes only when it is needed", async (t) => {
  const fonts = [];
  const prepare = (page) => page.on("request", (request) => request.url().includes("/fonts/") && fonts.push(request.url()));
  Object.assign(open.host(), { compresses: true, sent: 0 });
  const page = await open(t, { prepare });
  open.host().compresses = false;
  assert.ok(open.host().sent <= 2_000_000, `${open.host().sent} bytes`);
  assert.deepEqual(fonts, []);

  // Placeholders would all look alike.
  for (const pair of [["請", "求"], ["あ", "ア"], ["😀", "🍞"]]) {
    const pictures = [];
    for (const character of pair) {
      await ask(page, "setSchema", `# ${character}`);
      await page.waitForLoadState("networkidle");
      pictures.push(await picture(page, { ...SCHEMA, y: 122, height: 30 }));
    }
    assert.ok(!pictures[0].equals(pictures[1]), pair.join(" and "));
  }
  assert.equal(fonts.length, 2);
});

test("without WebAssembly, or without its SIMD, there is a plain message", async (t) => {
  for (const disable of [() => delete window.WebAssembly, () => (WebAssembly.validate = () => false)]) {
    const page = await open(t, { prepare: (blank) => blank.addInitScript(disable), mayFail: true });
    await assert.rejects(ask(page, "outputs"), /needs WebAssembly with SIMD/);
    assert.match(await page.getByRole("alert").textContent(), /needs WebAssembly with SIMD/);
  }
});

test("without WebGL 2 there is a plain message", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await open(t, { prepare, mayFail: true });
  await assert.rejects(ask(page, "outputs"), /WebGL 2/);
  assert.match(await page.getByRole("alert").textContent(), /needs WebGL 2/);
  assert.equal(await page.getByRole("progressbar").isVisible(), false);
});
