// Serves the built site as a plain static host would, and opens it in a real browser.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const SITE =
  process.env.KUMIKO_SITE ?? fileURLToPath(new URL("../../build/web", import.meta.url));
const SUB_PATH = "/some/folder/";
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function findBrowser() {
  if (process.env.KUMIKO_BROWSER) return process.env.KUMIKO_BROWSER;
  const folders = process.env.PATH.split(path.delimiter);
  const found = ["chromium-headless-shell", "chromium"]
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH; set KUMIKO_BROWSER");
  return found;
}

/**
 * `host.change` may alter a file, as a new release would; `host.sent` counts gzipped bytes.
 * `host.intercept` may deal with a request itself, and then gives true.
 */
export async function serveSite(site = SITE) {
  const host = { isDown: false, compresses: false, sent: 0, change: (name, body) => body, intercept: null };
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    if (host.intercept?.(request, response)) return;
    try {
      if (!request.url.startsWith(SUB_PATH)) throw new Error("outside the site");
      const name = path.posix.normalize(`/${request.url.slice(SUB_PATH.length)}`).slice(1) || "index.html";
      const body = host.change(name, await readFile(path.join(site, name)));
      const headers = {
        "Content-Type": CONTENT_TYPES[path.extname(name)] ?? "text/plain",
        "Cache-Control": "max-age=600",
      };
      const sent = host.compresses ? gzipSync(body) : body;
      if (host.compresses) headers["Content-Encoding"] = "gzip";
      host.sent += sent.length;
      response.writeHead(200, { ...headers, "Content-Length": sent.length }).end(sent);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { host, server, url: `http://127.0.0.1:${server.address().port}${SUB_PATH}` };
}

// These save the tests time. But they lengthen the page's stalls, so the benchmark does without.
const SOFTWARE_COMPOSITING = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

export async function startBrowser(site = SITE, { isTimed = false } = {}) {
  const { host, server, url } = await serveSite(site);
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      ...(isTimed ? [] : SOFTWARE_COMPOSITING),
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });

  return {
    url,
    host,
    version: browser.version(),
    /** A blank page. `options` are those of a Playwright context. */
    async newPage(options = {}) {
      const viewport = { width: 1440, height: 900 };
      const context = await browser.newContext({ viewport, ...options });
      context.setDefaultTimeout(60_000);
      return context.newPage();
    },
    async load(page) {
      await page.goto(url);
      await page.evaluate(() => window.kumiko.ready);
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
