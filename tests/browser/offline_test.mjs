// The service worker, against a server that fails part of the way and against another site.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, DOUBLING, useBrowser } from "./fixtures.mjs";

const open = useBrowser();

const until = (page, condition) => page.waitForFunction(condition, null, { polling: 50 });

/** A page that has been visited once, and has its offline copy. */
async function visited(t) {
  t.after(() => Object.assign(open.host(), { intercept: null, change: (name, body) => body }));
  const page = await open(t, { mayFail: true });
  await ask(page, "setSchema", DOUBLING);
  await ask(page, "setInput", '{"n": 2}');
  await page.evaluate(async () => {
    while (!(await caches.match(location.href))) await new Promise((wake) => setTimeout(wake, 50));
  });
  return page;
}

const FAULTS = {
  "drops the scripts": [/\.js$/, (response) => response.destroy()],
  "never answers for the style sheet": [/\.css$/, () => {}],
  "has lost a script": [/text\.js$/, (response) => response.writeHead(404).end()],
  "cuts the program short": [/\.wasm$/, (response) => response.write("\0asm", () => response.destroy())],
  "stalls in the program": [/\.wasm$/, (response) => response.write("\0asm")],
};

test("if the server gives the page but not all of its files, the whole visit is the copy's", async (t) => {
  const page = await visited(t);
  const additions = { "index.html": "<script>window.release = 2</script>", "main.js": "window.release = 2;" };
  open.host().change = (name, body) => Buffer.concat([body, Buffer.from(additions[name] ?? "")]);
  for (const [name, [files, fail]] of Object.entries(FAULTS)) {
    let faults = 0;
    open.host().intercept = (request, response) => files.test(request.url) && (fail(response), ++faults);
    await page.reload({ waitUntil: "commit" });
    await until(page, () => window.kumiko?.outputs());
    assert.ok(faults > 0, name);
    assert.deepEqual(await ask(page, "outputs"), { twice: 4 }, name);
    assert.equal(await page.evaluate(() => window.release), undefined, name);
  }
  open.host().intercept = null;
  await page.reload();
  assert.equal(await page.evaluate(() => window.release), 2, "the server is tried again");
});

test("with no copy, a file that does not arrive is blamed on the connection", async (t) => {
  t.after(() => (open.host().intercept = null));
  for (const file of ["text.js", "kumiko.wasm"]) {
    open.host().intercept = (request, response) => request.url.endsWith(file) && response.destroy();
    const page = await open(t, { mayFail: true });
    await page.getByRole("alert").getByText("Check the connection").waitFor();
  }
});

test("another site at the same address gets its own requests and pages, and the worker leaves", async (t) => {
  const page = await visited(t);
  let status = 500;
  open.host().intercept = ({ url, headers }, response) => {
    if (url.endsWith("/echo")) return response.setHeader("Cache-Control", "max-age=5").end(JSON.stringify(headers));
    return response.writeHead(status, { "Content-Type": "text/html" }).end(`<p>Other ${status} ${headers.accept}`);
  };
  const sent = { authorization: "Bearer example", range: "bytes=0-", accept: "application/json" };
  for (status of [500, 404, 200]) {
    await page.reload();
    assert.match(await page.locator("p").textContent(), new RegExp(`^Other ${status} text/html`));
    const [got, caching] = await page.evaluate(async (headers) => {
      const response = await fetch("echo", { headers, cache: "reload" });
      return [await response.json(), response.headers.get("Cache-Control")];
    }, sent);
    assert.deepEqual({ ...got, ...sent }, got);
    assert.equal(caching, "max-age=5");
    // An error may be a passing one of Kumiko's own host, so only a real page ends the copy.
    const kept = await page.evaluate(async () => [
      (await navigator.serviceWorker.getRegistrations()).length,
      (await caches.keys()).length,
    ]);
    assert.deepEqual(kept, status === 200 ? [0, 0] : [1, 1]);
  }
});
