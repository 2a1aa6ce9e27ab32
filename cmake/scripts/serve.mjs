// serve.mjs FOLDER [PORT]: serves the files of one folder to this machine only.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

// A browser keeps a page's saved work by port, so the same few are tried before any free one.
const USUAL_PORTS = [8000, 8001, 8002, 8003, 8004, 8005, 8006, 8007, 8008, 8009, 0];

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

const [folder, chosenPort] = process.argv.slice(2);

const server = createServer(async (request, response) => {
  // The site is flat, so only a path's last part counts, and no request can leave the folder.
  const name = (request.url ?? "").split("?")[0].split(/[/\\]/).at(-1) || "index.html";
  try {
    const body = await readFile(path.join(folder, name));
    response.writeHead(200, {
      "Content-Type": CONTENT_TYPES[path.extname(name)] ?? "application/octet-stream",
      // A reload after a rebuild must never pair a new script with an old module.
      "Cache-Control": "no-cache",
    });
    response.end(body);
  } catch {
    response.writeHead(404).end("Not found\n");
  }
});

/** @param {number[]} ports */
async function listen(ports) {
  let problem = "";
  for (const port of ports) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
    } catch (error) {
      problem = `cannot listen on port ${port}: ${/** @type {Error} */ (error).message}`;
    }
  }
  console.error(problem);
  return process.exit(1);
}

const port = await listen(chosenPort ? [Number(chosenPort)] : USUAL_PORTS);
console.log(`The playground is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
