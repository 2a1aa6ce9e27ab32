import { canvas, coverMessage, loadingBar } from "./elements.js";
import createModule from "./kumiko.js";
import { messageOf } from "./text.js";

/** A module of one function, which has a SIMD variable and a `try` block, as the program's have. */
const FEATURE_PROBE = Uint8Array.of(
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // The header.
  ...[1, 4, 1, 0x60, 0, 0], // The type () -> ().
  ...[3, 2, 1, 0], // One function of that type.
  ...[10, 9, 1, 7, 1, 1, 0x7b, 0x06, 0x40, 0x0b, 0x0b], // Its body: (local v128) try end.
);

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
  if (!globalThis.WebAssembly?.validate(FEATURE_PROBE)) {
    throw new Error(
      "it needs WebAssembly with SIMD and exceptions, which this browser lacks or has switched off. " +
        "Current releases of Chrome, Edge, Firefox and Safari have them",
    );
  }
  const bytes = await fetchProgram().catch((cause) => {
    throw new Error(`the compiler did not arrive (${messageOf(cause)}). Check the connection, and reload`, { cause });
  });
  const compiled = await WebAssembly.compile(bytes);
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
