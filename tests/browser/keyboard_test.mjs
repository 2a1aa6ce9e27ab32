import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, click, placeOf, press, schemaCell, useBrowser } from "./fixtures.mjs";

const open = useBrowser();
const permissions = ["clipboard-read", "clipboard-write"];

async function openEmpty(t, options) {
  const page = await open(t, options);
  await ask(page, "setSchema", "");
  return page;
}

const readClipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Whether the page keeps a key from the browser. */
function cancels(page, init) {
  return page.evaluate(
    (details) =>
      !document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { ...details, bubbles: true, cancelable: true }),
      ),
    init,
  );
}

test("paste, cut and copy use the system's clipboard", async (t) => {
  const page = await openEmpty(t, { permissions });
  for (const text of ["één\r\n", "two 😀"]) {
    await page.evaluate((value) => navigator.clipboard.writeText(value), text);
    await press(page, "Control+v");
  }
  assert.equal(await ask(page, "schema"), "één\ntwo 😀");
  await press(page, "Shift+Home", "Control+x");
  assert.equal(await readClipboard(page), "two 😀");
  await press(page, "Control+a", "Control+c");
  assert.equal(await readClipboard(page), "één\n");
});

test("the menu of a right click pastes", async (t) => {
  const page = await openEmpty(t, { permissions });
  await page.evaluate(() => navigator.clipboard.writeText("# pasted"));
  await page.mouse.click(...(await placeOf(page, "Schema text")), { button: "right" });
  await click(page, "Paste");
  assert.equal(await ask(page, "schema"), "# pasted");
});

test("a copy button copies its pane, also without the clipboard API", async (t) => {
  const page = await open(t, { permissions });
  await click(page, "Copy Results");
  assert.deepEqual(JSON.parse(await readClipboard(page)), await ask(page, "outputs"));

  await page.evaluate(() => (navigator.clipboard.writeText = undefined));
  await click(page, "Schema menu", "Copy the schema");
  assert.equal(await readClipboard(page), await ask(page, "schema"));
});

test("on a Mac, Cmd+Z with no key-up undoes once", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  const page = await openEmpty(t, { prepare });
  await page.keyboard.type("one two three");
  await page.keyboard.down("Meta");
  await page.keyboard.down("z");
  await page.waitForTimeout(700);
  assert.equal(await ask(page, "schema"), "one two");
});

test("AltGr types its character and fires no shortcut", async (t) => {
  const page = await openEmpty(t);
  await page.keyboard.type("x");
  for (const ctrlKey of [true, false]) {
    assert.equal(await cancels(page, { key: "z", ctrlKey, altKey: true }), false);
    await page.keyboard.insertText("@");
  }
  assert.equal(await ask(page, "schema"), "x@@");
});

test("an input method's text is inserted once, and its Enter breaks no line", async (t) => {
  const page = await openEmpty(t);
  const session = await page.context().newCDPSession(page);
  for (const text of ["に", "にほん"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  }
  assert.equal(await ask(page, "schema"), "");
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await session.send("Input.insertText", { text: "日本" });
  await press(page, "!");
  assert.equal(await ask(page, "schema"), "日本!");
});

test("the browser keeps its own shortcuts", async (t) => {
  const page = await openEmpty(t);
  for (const key of ["F5", "F11", "F12"]) assert.equal(await cancels(page, { key }), false, key);
  for (const key of ["l", "r", "+", "F5", "Tab"]) {
    assert.equal(await cancels(page, { key, ctrlKey: true }), false, key);
  }
  assert.equal(await cancels(page, { key: "Tab" }), true);
  assert.equal(await cancels(page, { key: "я", code: "KeyZ", ctrlKey: true }), true);

  const zoomCancelled = await page.evaluate(() => {
    const init = { deltaY: 100, ctrlKey: true, bubbles: true, cancelable: true };
    return !document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", init));
  });
  assert.equal(zoomCancelled, false);
});

test("a modifier released elsewhere does not stick", async (t) => {
  const page = await openEmpty(t);
  await cancels(page, { key: "Control", ctrlKey: true });
  await page.getByRole("textbox").blur();
  await page.mouse.click(300, 300);
  await press(page, "a");
  assert.equal(await ask(page, "schema"), "a");
});

test("the mouse selects by drag and by Shift+click", async (t) => {
  const page = await open(t);
  await ask(page, "setSchema", "0123456789");
  await page.mouse.move(...(await schemaCell(page, 0, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await schemaCell(page, 0, 5)));
  await page.mouse.up();
  await press(page, "x");
  assert.equal(await ask(page, "schema"), "01x56789");
  await page.keyboard.down("Shift");
  await page.mouse.click(...(await schemaCell(page, 0, 40)));
  await page.keyboard.up("Shift");
  await press(page, "Backspace");
  assert.equal(await ask(page, "schema"), "01x");
});

test("a drag ends when it is released outside the page, or the release is never reported", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  const [x, y] = await schemaCell(page, 0, 4);
  const releaseOutside = async () => {
    await page.mouse.move(-30, y);
    await page.mouse.up();
  };
  const loseRelease = async () => {
    await page.mouse.move(10, y);
    await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: 10, y: y + 1, buttons: 0 });
  };
  for (const release of [releaseOutside, loseRelease]) {
    await ask(page, "setSchema", "0123456789");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await release();
    await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: x + 30, y, buttons: 0 });
    await ask(page, "settled");
    await press(page, "x");
    assert.equal(await ask(page, "schema"), "x456789");
    await click(page, "File");
    assert.ok(await ask(page, "locate", "New workspace"), "the next click counts");
    await press(page, "Escape");
  }
});

test("on a phone, only a tap in an editor asks for the keyboard", async (t) => {
  const viewport = { width: 390, height: 844 };
  const page = await open(t, { viewport, hasTouch: true, isMobile: true });
  const inputMode = () => page.evaluate(() => document.activeElement.inputMode);
  await ask(page, "setInput", "");
  await page.touchscreen.tap(...(await placeOf(page, "Input")));
  assert.equal(await inputMode(), "none");
  await page.touchscreen.tap(200, 300);
  assert.equal(await inputMode(), "text");
  await page.keyboard.insertText("{}");
  assert.equal(await ask(page, "input"), "{}");
  for (const control of ["Examples", "Invoice", "Results"]) {
    await page.touchscreen.tap(...(await placeOf(page, control)));
  }
  assert.equal((await ask(page, "outputs")).total, "69.01");
  assert.ok(await ask(page, "locate", "table"));
});
