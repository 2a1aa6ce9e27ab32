import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import {
  announces,
  anotherTab,
  ask,
  click,
  command,
  crash,
  DOUBLING,
  press,
  reload,
  useBrowser,
  wouldWarnOnLeaving,
} from "./fixtures.mjs";

const open = useBrowser();
const permissions = ["clipboard-read", "clipboard-write"];

const hasOfflineCopy = (page, text) =>
  page.evaluate(async (wanted) => {
    const copy = async () => (await caches.match(location.href))?.text();
    while (!(await copy())?.includes(wanted)) await new Promise((wake) => setTimeout(wake, 50));
  }, text);

test("text, view and layout come back after a reload, and text after a crash", async (t) => {
  // The crash would take the service worker with it, and the next visit may then never start.
  const page = await open(t, { serviceWorkers: "block" });
  await page.keyboard.type("# mine ");
  await click(page, "Tree");
  assert.ok(await ask(page, "locate", "Close CSE"));
  await command(page, "Close all stages");
  assert.equal(await wouldWarnOnLeaving(page), false);
  await reload(page);
  assert.ok(await ask(page, "locate", "due"), "the tree is shown");
  assert.equal(await ask(page, "locate", "Close CSE"), null);

  await page.keyboard.type("#2");
  const text = await ask(page, "schema");
  assert.ok(text.startsWith("#2# mine "));
  await crash(page);
  assert.equal(await ask(await anotherTab(page), "schema"), text);
});

test("two tabs each keep their own work", async (t) => {
  const one = await open(t);
  await ask(one, "setSchema", "# one");
  const two = await anotherTab(one);
  assert.equal(await ask(two, "schema"), "# one");
  await ask(two, "setSchema", "# two");
  await ask(two, "settled");
  for (const tab of [one, two]) await reload(tab);
  assert.deepEqual([await ask(one, "schema"), await ask(two, "schema")], ["# one", "# two"]);
});

test("a link holds the whole workspace, and the visitor's own work stays", async (t) => {
  const sender = await open(t, { permissions });
  await command(sender, "Imports");
  await sender.keyboard.insertText("# </script> 😀\n");
  await click(sender, "Share");
  await announces(sender, "The link is copied");
  const link = await sender.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, await ask(sender, "shareUrl"));

  const visitor = await open(t);
  await ask(visitor, "setSchema", "# my own");
  await visitor.goto("about:blank");
  await visitor.goto(link);
  assert.equal((await ask(visitor, "outputs")).total, "157.6");
  assert.equal(await ask(visitor, "schema"), await ask(sender, "schema"));
  await ask(visitor, "setInput", '{"parcels": []}');
  await reload(visitor);
  assert.equal((await ask(visitor, "outputs")).total, "0");
  await click(visitor, "File", "Bakery orders");
  assert.equal(await ask(visitor, "schema"), "# my own");
});

test("a link of version 1 opens; a damaged, newer or inflated one gives a message", async (t) => {
  const page = await open(t);
  const sample = async (name) =>
    (await readFile(new URL(`../formats/${name}`, import.meta.url), "utf8")).trim();
  const link = await sample("link_1.txt");
  const pack = (text) => `#workspace=${deflateSync(text).toString("base64url")}`;
  const follow = (hash) => page.evaluate((value) => (location.hash = value), hash);
  for (const [hash, message] of [
    [link.slice(0, -9), "The link is damaged"],
    [pack((await sample("workspace_1.kumiko")).replace('"version": 1', '"version": 9')), "newer"],
    ["#workspace=%%%", "The link is damaged"],
    [pack(Buffer.alloc(200 << 20)), "holds more than"],
  ]) {
    await follow(hash);
    await announces(page, message);
    assert.equal((await ask(page, "outputs")).takings, "125");
  }
  await follow(link);
  await page.waitForFunction(() => location.hash === "");
  assert.deepEqual(await ask(page, "outputs"), { next: ["110", "220"], year: 2000 });
});

test("if the clipboard is refused, the link is shown", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
    document.execCommand = () => false;
  });
  await click(page, "Share");
  await announces(page, "Copy this");
});

test("the page opens offline after one visit, and still picks up a new release", async (t) => {
  const host = open.host();
  t.after(() => Object.assign(host, { isDown: false, change: (name, body) => body }));
  const page = await open(t);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await ask(page, "setSchema", DOUBLING);
  await ask(page, "setInput", '{"n": 2}');
  await hasOfflineCopy(page, "Kumiko");
  const session = await page.context().newCDPSession(page);
  const visitOffline = async () => {
    host.isDown = true;
    await session.send("Network.clearBrowserCache");
    await reload(page);
    host.isDown = false;
    assert.deepEqual(await ask(page, "outputs"), { twice: 4 });
  };
  await visitOffline();

  const additions = { "index.html": "<!-- second -->", "text.js": "window.release = 2;" };
  await reload(page);
  host.change = (name, body) => Buffer.concat([body, Buffer.from(additions[name] ?? "")]);
  await reload(page);
  assert.equal(await page.evaluate(() => window.release), 2);
  await hasOfflineCopy(page, "second");
  await visitOffline();
  assert.equal(await page.evaluate(() => window.release), 2);
  await press(page, "x");
  assert.equal((await ask(page, "diagnostics")).length, 1);
});

test("the first visit downloads at most 2 MB gzipped, offline copy included", async (t) => {
  const host = Object.assign(open.host(), { compresses: true, sent: 0 });
  t.after(() => (host.compresses = false));
  await hasOfflineCopy(await open(t), "Kumiko");
  assert.ok(host.sent > 500_000 && host.sent <= 2_000_000, `${host.sent} bytes`);
});
