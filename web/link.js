// A workspace in a link's fragment, which never reaches a server. docs/formats.md has the format.

const MARK = "workspace=";
/** The link may be opened in any browser, and Firefox opens no address of more than 2^20 characters. */
const LONGEST_LINK = 1_000_000;
const LARGEST_WORKSPACE = 32 << 20;
const TOO_LARGE = "This workspace is too large for a link. Download it from the File menu, and send the file.";

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} codec
 * @param {number} limit
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>} Null if the result would be larger.
 */
async function transform(bytes, codec, limit) {
  const piece = 1 << 14;
  let offset = 0;
  // The browser works on a piece in one go, so they are small, and other tasks get their turn.
  const pieces = new ReadableStream({
    async pull(controller) {
      if (offset >= bytes.length) return controller.close();
      if (offset > 0 && offset % (16 * piece) === 0) await new Promise((wake) => setTimeout(wake));
      controller.enqueue(bytes.subarray(offset, (offset += piece)));
    },
  });
  const reader = pieces.pipeThrough(codec).getReader();
  const parts = [];
  for (let size = 0; size <= limit; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/** @param {Uint8Array} bytes */
function toBase64Url(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function fromBase64Url(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * @param {Uint8Array<ArrayBuffer>} workspace
 * @param {string} [embeddedPanes] With these, the link is one for a frame.
 */
export async function makeLink(workspace, embeddedPanes) {
  const start = `${location.href.split("#")[0]}#${embeddedPanes ? `embed=${embeddedPanes}&` : ""}${MARK}`;
  const room = ((LONGEST_LINK - start.length) * 3) / 4;
  const packed =
    workspace.length <= LARGEST_WORKSPACE &&
    (await transform(workspace, new CompressionStream("deflate"), room));
  if (!packed) throw new RangeError(TOO_LARGE);
  return start + toBase64Url(packed);
}

/** The fragment's parts are joined by `&`. */
const fragmentParts = () => location.hash.slice(1).split("&");
const packedWorkspace = () => fragmentParts().find((part) => part.startsWith(MARK))?.slice(MARK.length);

export const pageHasLink = () => packedWorkspace() !== undefined;

/** The panes that `#embed=schema,results` names, or null if the page is not embedded. */
export function embeddedPanes() {
  const names = new URLSearchParams(fragmentParts().find((part) => /^embed(=|$)/.test(part))).get("embed");
  return names?.split(",").map((name) => name.trim()).filter(Boolean) ?? null;
}

/** The workspace in the page's address. */
export async function readLink() {
  // Mail programs break long links across lines, and sentences end with a stop.
  const text = (packedWorkspace() ?? "").replace(/%20|%0A|%0D|[.,)]+$/g, "");
  let workspace;
  try {
    workspace = await transform(fromBase64Url(text), new DecompressionStream("deflate"), LARGEST_WORKSPACE);
  } catch (cause) {
    throw new Error("The link is damaged; perhaps it was cut short. Ask for it again.", { cause });
  }
  if (!workspace) throw new Error("The link holds more than a link made by Kumiko can.");
  return workspace;
}
