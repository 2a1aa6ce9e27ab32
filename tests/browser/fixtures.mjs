import assert from "node:assert/strict";
import { after, before } from "node:test";
import { startBrowser } from "./harness.mjs";

export const DOUBLING =
  "schema do\n  input do\n    integer :n\n  end\n  value :twice, input.n * 2\nend";

/** Shares one browser among a file's tests, and gives the function that opens a page in it. */
export function useBrowser() {
  let browser;
  before(async () => {
    browser = await startBrowser();
  });
  after(() => browser?.stop());

  /** `prepare` runs before the page loads. An error in the page fails the test. */
  async function open(test, { prepare, url, mayFail = false, ...options } = {}) {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    test.after(async () => {
      await page.context().close();
      if (!mayFail) assert.deepEqual(errors, []);
    });
    await prepare?.(page);
    await page.goto(url ?? browser.url);
    if (!mayFail) await page.evaluate(() => window.kumiko.ready);
    return page;
  }
  return Object.assign(open, { host: () => browser.host, url: () => browser.url });
}

/** Calls a member of window.kumiko once the page has settled. */
export function ask(page, member, ...values) {
  return page.evaluate(
    async ([name, args]) => {
      await window.kumiko.settled();
      return window.kumiko[name](...args);
    },
    [member, values],
  );
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types text in which each tab stands for the Tab key. */
export async function type(page, text) {
  for (const [index, part] of text.split("\t").entries()) {
    if (index > 0) await press(page, "Tab");
    await page.keyboard.type(part);
  }
}

/** The middle of a control, found by its name. */
export async function placeOf(page, control) {
  const box = await ask(page, "locate", control);
  assert.ok(box, `there is no ${control} on the screen`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** The left edge of a character in the schema editor, beside the stages. */
export async function schemaCell(page, line, column) {
  const { x, y } = await ask(page, "locate", "Schema text");
  return [x + 33 + 7 * column, y + 14 + 17 * line];
}

export async function click(page, ...controls) {
  for (const control of controls) await page.mouse.click(...(await placeOf(page, control)));
  await ask(page, "settled");
}

/** Runs a command from the list of them all, which also has the examples. */
export async function command(page, name) {
  await press(page, "F1");
  await page.keyboard.insertText(name);
  await press(page, "Enter");
  await ask(page, "settled");
}

export async function reload(page) {
  await page.reload();
  await page.evaluate(() => window.kumiko.ready);
}

export async function anotherTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await tab.evaluate(() => window.kumiko.ready);
  return tab;
}

export async function crash(page) {
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
}

/** Waits until a screen reader would be told this. */
export const announces = (page, text) => page.locator("#announcement").getByText(text).waitFor();

export async function pickFiles(page, files) {
  const chooser = page.waitForEvent("filechooser");
  await ask(page, "settled"); // Listening for the chooser takes a moment to start.
  await press(page, "Control+o");
  await (await chooser).setFiles(files);
  await ask(page, "settled");
}

export const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export const wouldWarnOnLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** The colours, as "r,g,b", in a rectangle of what the page really shows. */
export async function coloursIn(page, clip) {
  await ask(page, "settled");
  const picture = await page.screenshot({ clip });
  return page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      const colours = new Set();
      for (let at = 0; at < data.length; at += 4) colours.add(data.slice(at, at + 3).join());
      return [...colours];
    },
    [...picture],
  );
}
