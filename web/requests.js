// Does what the program asks of the browser. Most of it is allowed only while a click or a key is
// being handled, so this runs straight after each.

/** @import { Program, Request } from "./kumiko.js" */
import { pasteFromMenu, writeClipboard, writeClipboardWhenReady } from "./clipboard.js";
import { filePicker } from "./elements.js";
import { download } from "./files.js";
import { loadFont } from "./fonts.js";
import { embeddedPanes, makeLink } from "./link.js";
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
  program.showShared(
    "The link is copied. Whoever has it can see the schema and the input." +
      (program.steps() > 0 ? " It opens at step 0 of the simulation." : "") +
      (link.length > SAFE_LINK_LENGTH ? warning : ""),
  );
}

/**
 * @param {Program} program
 * @param {Uint8Array<ArrayBuffer>} workspace
 * @param {string} panes
 */
async function shareFrame(program, workspace, panes) {
  const making = makeLink(workspace, panes).then((link) => {
    const frame = Object.assign(document.createElement("iframe"), { src: link, width: "760", height: "460" });
    frame.title = document.title;
    frame.style.cssText = "max-width: 100%; border: 1px solid #8884";
    return frame.outerHTML;
  });
  const [html, isCopied] = await Promise.all([making, writeClipboardWhenReady(making)]);
  if (!isCopied) return program.offerCopy(html);
  program.showBanner(`The <iframe> is copied. Its address names the panes that it shows: \`${panes}\`.`);
}

/**
 * A browser opens a tab only during the click, which is over before the link is made.
 * @param {Uint8Array<ArrayBuffer>} workspace
 */
async function openTab(workspace) {
  const tab = open("", "_blank");
  if (!tab) throw new Error("The browser did not let Kumiko open a tab.");
  tab.opener = null;
  try {
    tab.location.href = await makeLink(workspace);
  } catch (error) {
    tab.close();
    throw error;
  }
}

/** From now on it is a workspace like any other, and a reload must show its later edits. */
export function forgetLink() {
  // A frame stores nothing, so its link is all that a reload has.
  if (embeddedPanes() === null) history.replaceState(null, "", location.href.split("#")[0]);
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
    if (kind === "share frame") await shareFrame(program, bytes, name);
    if (kind === "open tab") await openTab(bytes);
    if (kind === "paste") await pasteFromMenu(program);
    if (kind === "font") await loadFont(program, name);
    if (kind === "forget link") forgetLink();
    if (kind === "copy" && !(await writeClipboard(toText(bytes)))) {
      program.showFailure("The browser refused to copy. Select the text and use the keyboard, or download it.");
    }
  } catch (error) {
    program.showFailure(messageOf(error));
  }
}
