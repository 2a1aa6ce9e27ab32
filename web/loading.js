import { canvas, coverMessage, loadingBar } from "./elements.js";
import createModule from "./kumiko.js";

/** Fetches the program, and shows how far that has come. */
async function fetchProgram() {
  const response = await fetch(new URL("kumiko.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`kumiko.wasm gave the status ${response.status}`);
  // A server that compresses tells the packed length, while the pieces arrive unpacked.
  const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  const reader = response.body.getReader();
  const pieces = [];
  for (let size = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces).arrayBuffer();
    pieces.push(value);
    size += value.length;
    if (total > 0) loadingBar.value = size / total;
    coverMessage.textContent = `Loading the compiler… ${(size / 1e6).toFixed(1)} MB`;
  }
}

export async function loadModule() {
  const compiled = await WebAssembly.compile(await fetchProgram());
  return /** @type {ReturnType<typeof createModule>} */ (
    new Promise((resolve, reject) => {
      createModule({
        canvas,
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(compiled, imports).then(receive, reject);
          return {};
        },
      }).then(resolve, reject);
    })
  );
}
