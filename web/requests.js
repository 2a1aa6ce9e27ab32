// Does what the program asks of the browser. Most of it is allowed only while a click or a key is
// being handled, so this runs straight after each.

/** @import { Program, Request } from "./kumiko.js" */
import { writeClipboard, writeClipboardWhenReady } from "./clipboard.js";
import { filePicker } from "./elements.js";
import { download } from "./files.js";
import { makeLink } from "./link.js";
import { messageOf, toText } from "./text.js";

/** Chat and mail programs may cut a link that is longer. */
const SAFE_LINK_LENGTH = 8000;

/**
 * @param {Program} program
 * @param {Uint8Array<ArrayBuffer>} workspace
 */
async function share(program, workspace) {
  const making = makeLink(workspace);
  const [link, isCopied] = await Promise.all([making, writeClipboardWhenReady(making)]);
  if (!isCopied) return program.offerCopy(link);
  const warning = ` It has ${link.length.toLocaleString("en")} characters, which some programs will cut.`;
  program.showBanner(
    "The link is copied. Whoever has it can see the schema and the input." +
      (program.steps() > 0 ? " It opens at step 0 of the simulation." : "") +
      (link.length > SAFE_LINK_LENGTH ? warning : ""),
  );
}

/** From now on it is a workspace like any other, and a reload must show its later edits. */
export function forgetLink() {
  history.replaceState(null, "", location.href.split("#")[0]);
}

/**
 * @param {Program} program
 * @param {Request} request
 */
export async function serveRequest(program, { kind, name, bytes }) {
  try {
    if (kind === "open") filePicker.click();
    if (kind === "download") download(name, bytes);
    if (kind === "share") await share(program, bytes);
    if (kind === "forget link") forgetLink();
    if (kind === "copy" && !(await writeClipboard(toText(bytes)))) {
      program.showFailure("The browser refused to copy. Select the text and use the keyboard, or download it.");
    }
  } catch (error) {
    program.showFailure(messageOf(error));
  }
}
