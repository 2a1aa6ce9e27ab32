// The plain page in front of the canvas: while loading, and when the playground cannot run.

/** @import { Program } from "./kumiko.js" */
import * as page from "./elements.js";

export function hideCover() {
  page.cover.hidden = true;
}

/** @param {string} message */
export function showFailure(message) {
  page.coverMessage.textContent = message;
  page.cover.classList.remove("loading");
  page.cover.hidden = false;
  page.canvas.hidden = true;
  page.keyboardField.hidden = true;
}

/**
 * After a trap the program cannot be trusted to go on, but its text can still be read.
 * @param {Program} program
 * @param {Error} fault
 */
export function rescueText(program, fault) {
  showFailure(`Kumiko itself failed (${fault.message}). Your text is below. Reload to go on.`);
  page.rescuedSchema.value = program.schema();
  page.rescuedInput.value = program.input();
  page.rescued.hidden = false;
}
