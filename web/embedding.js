// The playground as a frame in someone else's page. docs/teaching.md describes its messages.

/** @import { Program } from "./kumiko.js" */

import { canvas } from "./elements.js";

/** Fulfilled once some of the frame is on the screen. */
export function comesIntoView() {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      resolve(undefined);
    });
    observer.observe(canvas);
  });
}

/**
 * SDL cancels every turn of the wheel and every touch. Those that are not for the frame are kept
 * from it, so that they scroll the page around it.
 * @param {Program} program
 */
export function letScrollingThrough(program) {
  const before = { capture: true };
  addEventListener(
    "wheel",
    (event) => {
      if (!program.canScroll(event.clientX, event.clientY, event.deltaX, event.deltaY)) event.stopPropagation();
    },
    before,
  );
  // A finger scrolls the page until a tap has given the frame the focus.
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    addEventListener(type, (event) => document.hasFocus() || event.stopImmediatePropagation(), before);
  }
  const followFocus = () => (canvas.style.touchAction = document.hasFocus() ? "none" : "auto");
  addEventListener("focus", followFocus);
  addEventListener("blur", followFocus);
  followFocus();
  document.body.style.overscrollBehavior = "auto";
}

/**
 * Answers the page around the frame. The frame holds only what that page has given it, and what
 * is typed into it there, so any origin may ask.
 * @param {ReturnType<typeof import("./api.js").createApi>} api
 * @param {() => void} start A message starts a frame that has not come into view yet.
 */
export function answerMessages(api, start) {
  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== parent || (data?.kumiko !== "get" && data?.kumiko !== "set")) return;
    /** @param {Record<string, unknown>} answer */
    const reply = (answer) => parent.postMessage({ ...answer, id: data.id }, origin === "null" ? "*" : origin);
    try {
      start();
      await api.ready;
      if (data.kumiko === "set" && data.schema !== undefined) api.setSchema(data.schema);
      if (data.kumiko === "set" && data.input !== undefined) api.setInput(data.input);
      await api.settled();
      reply({
        kumiko: "state",
        schema: api.schema(),
        input: api.input(),
        outputsText: api.outputsText(),
        diagnostics: api.diagnostics(),
      });
    } catch (error) {
      reply({ kumiko: "error", message: String(error) });
    }
  });
  parent.postMessage({ kumiko: "listening" }, "*");
}
