// Saving, in a real browser: several tabs, crashes, full stores and failed reads.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  announces,
  anotherTab,
  ask,
  click,
  command,
  crash,
  DOUBLING,
  fileOf,
  pickFiles,
  press,
  reload,
  useBrowser,
  wouldWarnOnLeaving,
} from "./fixtures.mjs";

const openPage = useBrowser();

/** Lets a test make IndexedDB fail, by way of `faults` in session storage, which outlasts a reload. */
function installFaults() {
  const has = (fault) => sessionStorage.getItem("faults") === fault;
  const { get, put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.get = function (key) {
    if (has("input read") && key.startsWith("input.")) {
      sessionStorage.removeItem("faults");
      throw new DOMException("broken", "UnknownError");
    }
    return get.call(this, key);
  };
  IDBObjectStore.prototype.put = function (value, key) {
    if (has("full")) throw new DOMException("full", "QuotaExceededError");
    // As in a private window of WebKit.
    if (value instanceof Blob) throw new DOMException("no Blobs", "UnknownError");
    return put.call(this, value, key);
  };
}

const setFault = (page, fault) => page.evaluate((name) => sessionStorage.setItem("faults", name), fault);

/** A small screen is drawn sooner. A crash would take the service worker with it. */
const open = (t, prepare) =>
  openPage(t, {
    viewport: { width: 1000, height: 600 },
    serviceWorkers: "block",
    async prepare(page) {
      page.on("dialog", (dialog) => dialog.accept());
      await page.context().addInitScript(installFaults);
      await prepare?.(page);
    },
  });

async function write(page, mark, input = '{"n": 1}') {
  await page.evaluate(
    ([schema, json]) => [window.kumiko.setSchema(schema), window.kumiko.setInput(json)],
    [`${mark}\n${DOUBLING}`, input],
  );
  await ask(page, "settled");
}

const firstLine = async (page) => (await ask(page, "schema")).split("\n")[0];
const padded = (size) => '{"n": 4}'.padEnd(size);

async function saveStatus(page) {
  await ask(page, "settled");
  return page.locator("#save-status").textContent();
}

/** The first line of each record, the number of inputs, and Kumiko's keys in local storage. */
async function stored(page) {
  await ask(page, "settled");
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("kumiko"));
    const values = await result(database.transaction("library").objectStore("library").getAll());
    database.close();
    const records = values.filter((value) => typeof value === "string");
    return {
      records: records.map((text) => JSON.parse(text).schemas[0].text.split("\n")[0]).sort(),
      inputs: values.length - records.length,
      local: Object.keys(localStorage).filter((key) => key.startsWith("kumiko.")),
    };
  });
}

const fillLocalStorage = (page, room = 0) =>
  page.evaluate((left) => {
    localStorage.setItem("room", "x".repeat(left));
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`other ${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
    localStorage.removeItem("room");
  }, room);

async function downloadWarnedWork(page) {
  const started = page.waitForEvent("download");
  await click(page, "Download it");
  return JSON.parse(await readFile(await (await started).path(), "utf8"));
}

test("two tabs that load at the same moment keep both edits", async (t) => {
  const one = await open(t);
  await write(one, "");
  const two = await anotherTab(one);
  await Promise.all([reload(one), reload(two)]);
  await Promise.all([one.keyboard.type("# A"), two.keyboard.type("# B")]);
  await Promise.all([reload(one), reload(two)]);
  assert.deepEqual([await firstLine(one), await firstLine(two)], ["# A", "# B"]);
  assert.deepEqual(await stored(one), { records: ["# A", "# B"], inputs: 0, local: [] });
});

test("text that is typed just before a reload or a close is kept, in a long input too", async (t) => {
  const page = await open(t);
  await write(page, "# one", padded(400_000));
  // With the database refusing, only the journal can have kept it.
  await setFault(page, "full");
  await page.evaluate((input) => {
    window.kumiko.setInput(input);
    location.reload();
  }, '{"n": 5}'.padEnd(400_000));
  await page.waitForEvent("load");
  assert.deepEqual(await ask(page, "outputs"), { twice: 10 });

  await page.keyboard.type("#!");
  const next = await page.context().newPage();
  const url = page.url();
  await page.close();
  await next.goto(url);
  assert.deepEqual(await ask(next, "outputs"), { twice: 10 });
  assert.deepEqual(await stored(next), { records: ["#!# one"], inputs: 1, local: [] });
});

test("a page that is hidden commits without waiting for a pause", async (t) => {
  const page = await open(t);
  await write(page, "# one");
  await page.evaluate(() => {
    window.setTimeout = () => 0; // A hidden page may get no more timers.
  });
  await page.keyboard.type("#");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal(await firstLine(await anotherTab(page)), "## one");
});

test("a saved input outlasts a quota that leaves no room", async (t) => {
  const page = await open(t);
  await write(page, "# mine", padded(373_000));
  await reload(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
  await command(page, "Imports");
  await reload(page);
  await click(page, "File", "Bakery orders");
  assert.equal(await ask(page, "input"), padded(373_000));
});

test("a failed read gives a message, and leaves the saved input alone", async (t) => {
  const page = await open(t);
  await write(page, "# mine", padded(3_000_000));
  await setFault(page, "input read");
  await reload(page);
  await page.keyboard.type("#");
  await announces(page, "could not be read");
  assert.deepEqual(await stored(page), { records: ["## mine"], inputs: 1, local: [] });
  await assert.rejects(ask(page, "shareUrl"), /has not been read/);
  await click(page, "Try again");
  assert.deepEqual(await ask(page, "outputs"), { twice: 8 });
});

test("work is saved with local storage nearly full, and three tabs share one long input", async (t) => {
  const page = await open(t);
  await fillLocalStorage(page, 20_000);
  await write(page, "# mine", padded(65_000));
  await command(page, "Imports");
  await reload(page);
  await click(page, "File", "Bakery orders");
  assert.equal(await ask(page, "input"), padded(65_000));

  await write(page, "# 1", padded(1_900_000));
  for (const mark of ["# 2", "# 3"]) await write(await anotherTab(page), mark, padded(1_900_000));
  assert.deepEqual(await stored(page), { records: ["# 1", "# 2", "# 3"], inputs: 1, local: [] });
});

test("work that has no room is never called saved, and can be downloaded", async (t) => {
  const page = await open(t);
  await write(page, "# mine");
  await setFault(page, "full");
  await fillLocalStorage(page);
  await pickFiles(page, [fileOf("big.json", padded(3_200_000))]);
  await click(page, "Dismiss");
  await press(page, "Control+s");
  await announces(page, "Not saved");
  assert.equal(await saveStatus(page), "Not saved");
  assert.equal(await wouldWarnOnLeaving(page), true);

  await command(page, "Imports");
  await announces(page, "“Bakery orders” is not saved: the browser's storage is full");
  assert.equal((await downloadWarnedWork(page)).input.text, padded(3_200_000));
  await setFault(page, "none");
  await press(page, "Control+s");
  await announces(page, "Saved in this browser");
  await reload(page);
  assert.deepEqual(await ask(page, "outputs"), { twice: 8 });
});

test("forbidden storage gives a lasting warning", async (t) => {
  const page = await open(t, (blocked) =>
    blocked.addInitScript(() => {
      for (const name of ["localStorage", "indexedDB"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("no", "SecurityError");
          },
        });
      }
    }),
  );
  await announces(page, "does not let this page store");
  await write(page, "# mine");
  await announces(page, "Your work is not being saved");
  assert.equal(await wouldWarnOnLeaving(page), true);
});

test("another tab can neither delete open work nor bring back its old text", async (t) => {
  const one = await open(t);
  await write(one, "# old");
  const two = await anotherTab(one);
  await write(one, "# latest");
  await command(two, "Close all stages");
  await announces(two, "Another tab has changed this workspace");

  await command(two, "Imports");
  await click(two, "File");
  await press(two, "ArrowUp", "Delete");
  await click(two, "Delete");
  await announces(two, "was not deleted");
  await command(one, "Heat diffusion");
  await click(one, "Go back");
  assert.equal(await firstLine(one), "# latest");

  const next = await one.context().newPage();
  const url = one.url();
  for (const tab of [one, two]) await tab.close();
  await next.goto(url);
  assert.equal(await firstLine(next), "# latest");
  assert.deepEqual(await stored(next), { records: ["# latest"], inputs: 0, local: [] });
});

test("a link that is opened while storage is full does not come back over its edits", async (t) => {
  const page = await open(t);
  await write(page, "# sent");
  const link = await ask(page, "shareUrl");
  await write(page, "# mine");
  await setFault(page, "full");
  await fillLocalStorage(page);
  await page.goto(link);
  await announces(page, "storage is full");
  assert.equal(page.url(), link);
  await page.keyboard.type("#!");
  await page.evaluate(() => [localStorage.clear(), sessionStorage.removeItem("faults")]);
  await reload(page);
  assert.equal(await firstLine(page), "#!# sent");

  await page.goto(link.slice(0, -9));
  await announces(page, "The link is damaged");
  assert.equal(await page.evaluate(() => location.hash), "");
});

test("links, crashes and closed examples leave one entry each, and nothing else", async (t) => {
  let page = await open(t);
  const url = page.url();
  await write(page, "# sent");
  const link = await ask(page, "shareUrl");
  await write(page, "");
  for (const key of "#12") {
    await press(page, "End", key);
    await ask(page, "settled");
    await crash(page);
    page = await anotherTab(page, url);
  }
  for (const example of ["Imports", "Heat diffusion"]) {
    const tab = await anotherTab(page, link);
    await command(tab, example);
    await tab.close();
  }
  await reload(page);
  assert.deepEqual(await stored(page), { records: ["# sent", "#12"], inputs: 0, local: [] });
});

test("persistence is asked for with the first work, and the page says what it got", async (t) => {
  for (const [answer, status, explanation] of [
    [true, "Saved", "browser has agreed"],
    [false, "Saved, but the browser may clear it", "browser has declined"],
  ]) {
    const page = await open(t, (blank) =>
      blank.addInitScript((isGranted) => {
        navigator.storage.persist = async () => {
          window.hasAsked = true;
          return isGranted;
        };
      }, answer),
    );
    assert.equal(await page.evaluate(() => window.hasAsked), undefined);
    await write(page, "# mine");
    assert.equal(await saveStatus(page), status);
    await click(page, "save status");
    await announces(page, explanation);
  }
});

test("what the first release stored opens whole, and moves to the database", async (t) => {
  const record = await readFile(new URL("../formats/record_1.json", import.meta.url), "utf8");
  const page = await openPage(t, { url: "about:blank", mayFail: true, serviceWorkers: "block" });
  const url = openPage.url();
  await page.route(`${url}blank`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${url}blank`);
  await page.evaluate(async (text) => {
    localStorage.setItem("kumiko.workspace.0123", text);
    localStorage.setItem("kumiko.workspace.89ab", text.replace("Zinsen", "Newer").replace("17982", "17983"));
    localStorage.setItem("kumiko.held.0123", "");
    sessionStorage.setItem("kumiko.shown", "0123");
    const opening = indexedDB.open("kumiko", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("inputs");
      store.put(new Blob(['{"year": 2000, "sums": [100, 200]}'.padEnd(3 << 20)]), "input.4567");
      store.put(new Blob(["{}"]), "input.unused");
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, record);

  for (const visit of [() => page.goto(url), () => page.reload()]) {
    await visit();
    assert.deepEqual(await ask(page, "outputs"), { next: ["110", "220"], year: 2000 });
    await page.waitForFunction(() => document.title.startsWith("Zinsen"));
    const { records, inputs, local } = await stored(page);
    assert.deepEqual([records.length, inputs, local], [2, 1, []]);
  }
});
