// The playground as a frame in someone's course notes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, click, DOUBLING, placeOf, useBrowser } from "./fixtures.mjs";

const open = useBrowser();

/** Copies the `<iframe>` from a playground, and opens notes that hold it below `gap` pixels. */
async function openNotes(t, { gap = 0, panes } = {}) {
  const author = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await ask(author, "setSchema", DOUBLING);
  await ask(author, "setInput", '{"n": 21}');
  await click(author, "Share", "Copy an <iframe> instead");
  let html = await author.evaluate(() => navigator.clipboard.readText());
  if (panes) html = html.replace(/embed=[^&]*/, `embed=${panes}`);

  const notes = `<body style="margin: 0"><input autofocus><div style="height: ${gap}px"></div>${html}<div style="height: 3000px"></div>`;
  open.host().intercept = (request, response) =>
    request.url === "/notes" && response.writeHead(200, { "Content-Type": "text/html" }).end(notes);
  const page = await open(t, { url: new URL("/notes", open.url()).href, mayFail: true });
  const frame = page.frames()[1];
  await frame.waitForFunction(() => window.kumiko);
  const onPage = async (control) => {
    const [x, y] = await placeOf(frame, control);
    const box = await page.locator("iframe").boundingBox();
    return [box.x + x, box.y + y];
  };
  return { page, frame, onPage };
}

test("a frame shows a stage, takes the keyboard only after a click, and stores nothing", async (t) => {
  const { page, frame, onPage } = await openNotes(t);
  assert.deepEqual(await ask(frame, "outputs"), { twice: 42 });
  assert.ok(await ask(frame, "locate", "CSE text"));
  await page.keyboard.type("notes");
  assert.equal(await page.locator("input").inputValue(), "notes");

  await page.mouse.click(...(await onPage("Schema text")));
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" # mine");
  assert.equal(await ask(frame, "schema"), `${DOUBLING} # mine`);
  const stored = await frame.evaluate(async () => [
    localStorage.length,
    sessionStorage.length,
    (await indexedDB.databases()).length,
    (await navigator.serviceWorker.getRegistrations()).length,
  ]);
  assert.deepEqual(stored, [0, 0, 0, 0]);

  const opened = page.context().waitForEvent("page");
  await page.mouse.click(...(await onPage("Open in Kumiko")));
  const tab = await opened;
  await tab.waitForFunction(() => window.kumiko);
  assert.equal(await ask(tab, "schema"), `${DOUBLING} # mine`);
  assert.ok(await ask(tab, "locate", "File"));
});

test("a frame starts when it comes into view, and lets the wheel through", async (t) => {
  const { page, frame, onPage } = await openNotes(t, { gap: 2500, panes: "schema,results" });
  const hasFetched = () => frame.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".wasm")));
  await page.waitForTimeout(1000);
  assert.equal(await hasFetched(), false);

  await page.evaluate(() => scrollTo(0, 2400));
  await page.mouse.move(...(await onPage("Schema text")));
  assert.equal(await hasFetched(), true);
  assert.equal(await ask(frame, "locate", "CSE text"), null);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 2400);
});

test("the page around a frame sets its texts and reads its results", async (t) => {
  const { page } = await openNotes(t, { gap: 2500 });
  const send = (message) =>
    page.evaluate(
      (sent) =>
        new Promise((resolve) => {
          addEventListener("message", ({ data }) => data.id === sent.id && resolve(data));
          window[0].postMessage(sent, "*");
        }),
      message,
    );
  assert.equal((await send({ kumiko: "set", id: 1, input: '{"n": 4}' })).outputsText, '{"twice":8}');
  assert.equal((await send({ kumiko: "get", id: 2 })).schema, DOUBLING);
  assert.match((await send({ kumiko: "set", id: 3, schema: 7 })).message, /takes a string/);
});
