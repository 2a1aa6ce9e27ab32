// The few things that main_job_test.mjs asks of a browser, for Firefox and for WebKit. Both need an
// X display. `home` is an empty folder that stands in for the user's, and downloads land in it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const MILLISECONDS_TO_WAIT = 120_000;

/** Calls `attempt` until it does not throw, and gives its result. */
export async function eventually(attempt) {
  for (const end = Date.now() + MILLISECONDS_TO_WAIT; ; await sleep(50)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

function environmentWith(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^XDG_.*_HOME$|^WAYLAND_DISPLAY$/.test(name));
  return { ...Object.fromEntries(inherited), HOME: home };
}

/** Playwright needs a Firefox of its own making, and Puppeteer drives the system's. */
export async function startFirefox(home) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.KUMIKO_FIREFOX ?? "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: { width: 1366, height: 768 },
    env: environmentWith(home),
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": home },
    timeout: MILLISECONDS_TO_WAIT,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(MILLISECONDS_TO_WAIT);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, argument) => page.evaluate(script, argument),
    type: (text) => page.keyboard.type(text),
    async pressWithControl(key) {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    click: (x, y) => page.mouse.click(x, y),
    stop: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const CONTROL_KEY = "\uE009";

/** WebKitGTK's MiniBrowser, by classic WebDriver. It stands in for Safari. */
export async function startWebKit(home) {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: environmentWith(home),
    stdio: "ignore",
  });
  await once(driver, "spawn");
  driver.unref();
  process.once("exit", () => driver.kill());

  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await eventually(() => call("GET", "/status"));
  const timeouts = { script: MILLISECONDS_TO_WAIT };
  const { sessionId } = await call("POST", "/session", { capabilities: { alwaysMatch: { timeouts } } });
  const send = (command, body = {}) => call("POST", `/session/${sessionId}/${command}`, body);
  const act = (type, actions) => send("actions", { actions: [{ type, id: type, actions }] });
  const chord = (keys) => [
    ...keys.map((value) => ({ type: "keyDown", value })),
    ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
  ];
  const evaluate = (script, argument) => send("execute/sync", { script: `return (${script})(...arguments)`, args: [argument] });
  await send("window/rect", { x: 0, y: 0, width: 1366, height: 820 });
  return {
    goto: (url) => send("url", { url }),
    reload: () => send("refresh"),
    evaluate,
    type: (text) => act("key", [...text].flatMap((key) => chord([key]))),
    pressWithControl: (key) => act("key", chord([CONTROL_KEY, key])),
    click: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    stop: () => call("DELETE", `/session/${sessionId}`),
  };
}
