/** @import { Program } from "./kumiko.js" */
import { keyboardField as field } from "./elements.js";
import { wellFormed } from "./text.js";

/**
 * Serves the browser's own clipboard events, which need no permission.
 * @param {Program} program
 * @param {() => void} wake
 * @returns {() => void} Call it after a click, which may have been on a copy button.
 */
export function connectClipboard(program, wake) {
  /** @type {string | null} */
  let fromButton = null;

  /** @param {ClipboardEvent} event */
  function giveText(event) {
    if (fromButton === null && event.type === "cut") program.cut();
    if (fromButton === null && event.type === "copy") program.copy();
    const text = fromButton ?? program.takeCopiedText();
    if (text === null) return;
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    wake();
  }

  field.addEventListener("copy", giveText);
  field.addEventListener("cut", giveText);
  // Safari offers to copy from an empty field only if these are cancelled.
  field.addEventListener("beforecopy", (event) => event.preventDefault());
  field.addEventListener("beforecut", (event) => event.preventDefault());
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) program.paste(wellFormed(text));
    wake();
  });

  /** @param {string} text */
  async function write(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page served over plain HTTP, or inside a frame, has only the older way.
      fromButton = text;
      if (!document.execCommand("copy")) program.setNotice("The browser refused to copy");
      fromButton = null;
      wake();
    }
  }

  return () => {
    const text = program.takeCopiedText();
    if (text !== null) write(text);
  };
}
