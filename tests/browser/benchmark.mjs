// Times the built page in Chromium. docs/performance.md explains each figure.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ask, click, command, pickFiles, press } from "./fixtures.mjs";
import { startBrowser } from "./harness.mjs";

const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const KEYSTROKES = 30;

const browser = await startBrowser(undefined, { isTimed: true });

async function freshPage() {
  const page = await browser.newPage();
  await browser.load(page);
  await page.waitForTimeout(2000); // For the offline copy, and the renderer's own warming up.
  return page;
}

function report(name, figure, budget, more = "") {
  const ratio = budget ? `${(figure / budget).toFixed(2)} of ${budget} ms` : "";
  console.log(`${name.padEnd(32)}${figure.toFixed(1).padStart(8)} ms  ${ratio.padEnd(16)}${more}`);
}

/** Each key leaves the schema valid, so that every stage and every result is made again. */
async function keystrokes(page, count) {
  await press(page, "Control+End");
  const times = [];
  for (let key = 0; key < count; ++key) {
    await page.evaluate(() => performance.clearMeasures());
    await press(page, key % 2 === 0 ? "Space" : "Backspace");
    await ask(page, "settled");
    times.push(await page.evaluate(() => performance.getEntriesByName("kumiko: update")[0].duration));
    await page.waitForTimeout(100);
  }
  if ((await ask(page, "diagnostics")).length > 0) throw new Error("the schema has problems");
  return times.sort((a, b) => a - b);
}

async function reportKeystrokes(page, name, budget) {
  const times = await keystrokes(page, KEYSTROKES);
  report(name, times[times.length >> 1], budget, `worst ${times.at(-1).toFixed(1)} ms`);
}

/** The longest time for which a timer that is always due could not run. */
async function longestStall(page, act) {
  await page.evaluate(() => {
    window.stall = { longest: 0, last: performance.now() };
    window.stall.timer = setInterval(() => {
      window.stall.longest = Math.max(window.stall.longest, performance.now() - window.stall.last);
      window.stall.last = performance.now();
    });
  });
  await act();
  await page.waitForTimeout(400);
  return page.evaluate(() => (clearInterval(window.stall.timer), window.stall.longest));
}

async function reportStalls(name, open) {
  const page = await freshPage();
  report(`${name}: opening`, await longestStall(page, () => open(page)), 100);
  report(`${name}: typing`, await longestStall(page, () => keystrokes(page, 6)), 100);
  const views = async () => {
    for (const control of ["Tree", "Plot", "JSON", "Table", "Copy Results"]) {
      await click(page, control);
      await page.waitForTimeout(300);
    }
  };
  report(`${name}: views, copying`, await longestStall(page, views), 100);
  await page.context().close();
}

/** A key in the script of loop fusion, on the first example, and then the whole of a Check. */
async function reportScript() {
  const page = await freshPage();
  await pickFiles(page, [inProject("tests/scripts/solutions/fusion.js")]);
  await reportKeystrokes(page, "a key in a pass script", 50);
  const start = performance.now();
  const stall = await longestStall(page, async () => {
    await click(page, "Check");
    await page.locator("#announcement").getByText("Passed").waitFor({ timeout: 300_000 });
  });
  report("Check of a right pass", performance.now() - start);
  report("Check: longest stall", stall, 100);
  await page.context().close();
}

async function reportLife() {
  const page = await freshPage();
  await command(page, "Life on");
  await click(page, "Speed", "Full speed");
  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    window.frameTimes = [];
    window.requestAnimationFrame = (callback) =>
      request(() => {
        const start = performance.now();
        callback();
        window.frameTimes.push(performance.now() - start);
      });
  });
  await click(page, "Play");
  const progress = () => page.evaluate(() => [performance.now(), window.kumiko.steps()]);
  await page.waitForTimeout(1000);
  const [start, first] = await progress();
  await page.waitForTimeout(3000);
  const [end, last] = await progress();
  const frames = await page.evaluate(() => window.frameTimes.sort((a, b) => a - b));
  report("Life, 82,944 cells: a step", (end - start) / (last - first), 16, "drawing included");
  report("Life, 82,944 cells: a frame", frames[frames.length >> 1], 16, "on the page's thread");
  await page.context().close();
}

try {
  console.log(`Chromium ${browser.version}`);
  browser.host.compresses = true;
  const page = await freshPage();
  console.log(`First load: ${(browser.host.sent / 1e6).toFixed(2)} MB gzipped\n`);
  browser.host.compresses = false;

  console.log(`Keystroke to updated model, median of ${KEYSTROKES}`);
  for (const { name, title } of JSON.parse(await readFile(inProject("assets/examples/index.json")))) {
    await command(page, title);
    await reportKeystrokes(page, name, ["payroll", "life_large"].includes(name) ? 0 : 16);
  }
  const tax = inProject("../shared/kumi/0.0.25/us_tax_2024");
  if (existsSync(tax)) {
    await pickFiles(page, [`${tax}/schema.kumi`, `${tax}/input.json`]);
    await reportKeystrokes(page, "us_tax_2024", 50);
  } else {
    console.log("us_tax_2024 is skipped: ../shared is absent");
  }
  await page.context().close();

  console.log("\nLongest stall");
  await reportStalls("payroll example", (fresh) => command(fresh, "Payroll at scale"));
  const bench = inProject("../shared/bench");
  if (existsSync(bench)) {
    const folder = await mkdtemp(path.join(tmpdir(), "kumiko-"));
    execFileSync("python3", ["-B", `${bench}/make_inputs.py`, folder]);
    const files = [`${bench}/payroll.kumi`, `${folder}/payroll.json`];
    await reportStalls("payroll workload", (fresh) => pickFiles(fresh, files));
    await rm(folder, { recursive: true });
  } else {
    console.log("The payroll workload is skipped: ../shared is absent");
  }
  console.log();
  await reportLife();
  await reportScript();
} finally {
  await browser.stop();
}
