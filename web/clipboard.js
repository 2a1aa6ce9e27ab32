/** @import { Program } from "./kumiko.js" */
import { keyboardField as field } from "./elements.js";
import { toBytes } from "./text.js";

/** The copy or cut event that is being served. @type {ClipboardEvent | null} */
let serving = null;
/** Text that the next copy event should take. @type {string | null} */
let waiting = null;

/**
 * @param {ClipboardEvent} event
 * @param {string} text
 */
function give(event, text) {
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function writeClipboard(text) {
  if (serving) {
    give(serving, text);
    return true;
  }
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP, or inside a frame, has only the older way.
    waiting = text;
    const isCopied = document.execCommand("copy") && waiting === null;
    waiting = null;
    return isCopied;
  }
}

/**
 * Copies text that is still being made. WebKit lets a page copy only while it handles a click or a
 * key, so the clipboard is handed the promise at once.
 * @param {Promise<string>} text If it is rejected, so is the result, and nothing is copied.
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function writeClipboardWhenReady(text) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    return writeClipboard(await text);
  }
}

/**
 * Unlike the keys for pasting, a menu needs the browser's permission.
 * @param {Program} program
 */
export async function pasteFromMenu(program) {
  try {
    program.paste(toBytes(await navigator.clipboard.readText()));
  } catch {
    program.showBanner("The browser did not let Kumiko read the clipboard. Paste with the keyboard.");
  }
}

/**
 * Serves the browser's own clipboard events, which need no permission.
 * @param {Program} program
 * @param {(since?: number) => void} wake It also carries out the program's request to copy.
 */
export function connectClipboard(program, wake) {
  /** @param {ClipboardEvent} event */
  function serve(event) {
    if (waiting !== null) {
      give(event, waiting);
      waiting = null;
      return;
    }
    serving = event;
    if (event.type === "cut") program.cut();
    else program.copy();
    wake();
    serving = null;
  }

  field.addEventListener("copy", serve);
  field.addEventListener("cut", serve);
  // Safari offers to copy from an empty field only if these are cancelled.
  field.addEventListener("beforecopy", (event) => event.preventDefault());
  field.addEventListener("beforecut", (event) => event.preventDefault());
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) program.paste(toBytes(text));
    wake(event.timeStamp);
  });
}
