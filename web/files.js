// Files in and out: the picker, dropping, and downloads.

/** @import { Program } from "./kumiko.js" */
import { filePicker } from "./elements.js";
import { messageOf } from "./text.js";

/** The program holds a few copies of an input while it opens it, in at most 4 GB. */
const LARGEST_FILE = 256 << 20;

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {File} file */
async function read(file) {
  if (file.size > LARGEST_FILE) {
    throw new Error(`\`${file.name}\` is larger than the ${LARGEST_FILE >> 20} MiB that the page can open.`);
  }
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (cause) {
    throw new Error(`\`${file.name}\` could not be read. Is it a folder?`, { cause });
  }
}

/**
 * @param {Program} program
 * @param {import("./scheduler.js").Scheduler} scheduler
 */
export function connectFiles(program, scheduler) {
  /** @param {File[]} files */
  function open(files) {
    if (files.length === 0) return;
    const reading = Promise.all(files.map(read)).then(
      (opened) => program.openFiles(opened),
      (error) => program.showFailure(messageOf(error)),
    );
    scheduler.waitFor(reading);
  }

  filePicker.addEventListener("change", () => {
    open([...(filePicker.files ?? [])]);
    filePicker.value = "";
  });

  /** @param {DragEvent} event */
  function followDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    program.setFileIsDragged(event.type === "dragover");
    if (event.type === "drop") open([...event.dataTransfer.files]);
    scheduler.wake();
  }
  addEventListener("dragover", followDrag);
  addEventListener("dragleave", followDrag);
  addEventListener("drop", followDrag);
}
