// The fonts for Chinese, Japanese, Korean and emoji are large, so each is fetched when it is first
// needed.

/**
 * @param {import("./kumiko.js").Program} program
 * @param {string} file
 */
export async function loadFont(program, file) {
  const response = await fetch(new URL(`fonts/${file}`, import.meta.url)).catch(() => null);
  // Some servers answer with a page of their own for a file that they lack.
  const isFont = response?.ok && !response.headers.get("Content-Type")?.startsWith("text/html");
  const bytes = isFont && (await response.arrayBuffer().catch(() => null));
  if (bytes) program.addFont(file, new Uint8Array(bytes));
  else program.showNotice("Some characters cannot be drawn, as their font did not load");
}
