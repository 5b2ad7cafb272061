import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import type { Point, Size } from "@/core/screen/geometry";
import { listenOnLoopback } from "../../builds/loopback-server";
import type { BrowserWindow, WebDriverBrowser } from "./browser";
import { Desk, UNDER_POINTER } from "./desk";
import { requireProgram } from "./find";

/** Nothing listens there. */
const NO_PROXY = "127.0.0.1:1";
const POLL_MS = 25;
const START_POLLS = 800;
const RESIZE_POLLS = 80;

const BROWSER_ARGS = [
  "--automation",
  "--enable-smooth-scrolling=false",
  "--enable-page-cache=false",
  // Safari has the first, with which the page script refuses a way out. The rest would make a picture depend on timing.
  "--features=+NavigationAPI,-CanvasUsesAcceleratedDrawing,-LargeImageAsyncDecoding,-AnimatedImageAsyncDecoding,-AsyncFrameScrolling",
  // As with Chromium, the sandbox does not start for root.
  ...(process.getuid?.() === 0 ? [] : ["--enable-sandbox"]),
];

type Command = <Value>(method: "GET" | "POST" | "DELETE", path: string, body?: object) => Promise<Value>;

function commandsTo(base: string): Command {
  return async <Value>(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<Value> => {
    const answer = await request(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = (await answer.body.json()) as { value: Value & { error: string; message: string } };
    if (answer.statusCode >= 400) throw new Error(`WebKit, ${path}: ${value.message || value.error}`);
    return value;
  };
}

async function freePort(): Promise<string> {
  const { origin, close } = await listenOnLoopback(() => undefined);
  await close();
  return new URL(origin).port;
}

/** The window's own bar takes some of its height, so the page is measured until it has the size. */
async function resize(command: Command, { width, height }: Size): Promise<void> {
  const script = "return [innerWidth, innerHeight, outerWidth, outerHeight]";
  for (let polls = 0; polls < RESIZE_POLLS; polls++) {
    const [x = 0, y = 0, outerX = 0, outerY = 0] = await command<number[]>("POST", "/execute/sync", {
      script,
      args: [],
    });
    if (x === width && y === height) return;
    await command("POST", "/window/rect", { width: width + outerX - x, height: height + outerY - y });
    await sleep(POLL_MS);
  }
  throw new Error(`WebKit's window would not take the size ${width} by ${height}.`);
}

/** The driver takes one session, so nothing that finds its port can start another. */
async function open(
  desk: Desk,
  path: string,
  proxy: string,
  place: Partial<Point> = {},
): Promise<Omit<BrowserWindow, "close"> & { version: string }> {
  const port = await freePort();
  const driver = desk.start(path, ["--host=127.0.0.1", `--port=${port}`], {
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
  });
  const root = commandsTo(`http://127.0.0.1:${port}`);
  for (let polls = 0; !(await root("GET", "/status").catch(() => null)); polls++) {
    if (polls === START_POLLS || driver.signalCode) throw new Error("WebKit's driver did not start.");
    await sleep(POLL_MS);
  }
  const { sessionId, capabilities } = await root<{
    sessionId: string;
    capabilities: { browserVersion: string };
  }>("POST", "/session", {
    capabilities: {
      alwaysMatch: {
        acceptInsecureCerts: true,
        pageLoadStrategy: "none",
        unhandledPromptBehavior: "accept",
        // With the standard's `sslProxy`, it would speak TLS to the proxy itself.
        "webkitgtk:browserOptions": { args: [...BROWSER_ARGS, `--proxy=http://${proxy}`] },
      },
    },
  });
  const command = commandsTo(`http://127.0.0.1:${port}/session/${sessionId}`);
  await command("POST", "/window/rect", place);
  return {
    framesBehind: 3,
    version: capabilities.browserVersion,
    lost: once(driver, "exit").then(() => undefined),
    navigate: (url) => command("POST", "/url", { url }),
    act: (source) => command("POST", "/actions", { actions: [source] }),
    screenshot: async () => Buffer.from(await command<string>("GET", "/screenshot"), "base64"),
    resize: (size) => resize(command, size),
    memoryBytes: () => desk.memoryBytes(),
    deleteCookies: () => command("DELETE", "/cookie"),
  };
}

/** WebKitGTK. Each window is a browser of its own, since a proxy is set for a whole one. */
export async function launchWebKit(headed: boolean): Promise<WebDriverBrowser> {
  const path = requireProgram("webkit");
  // Only a running browser tells its version.
  const first = await Desk.open(false);
  const { version } = await open(first, path, NO_PROXY).finally(() => first.close());
  const desks = new Set<Desk>();
  let isClosed = false;
  return {
    name: "webkit",
    version: () => version,
    isConnected: () => !isClosed,
    async openWindow(proxy) {
      const desk = await Desk.open(headed);
      desks.add(desk);
      const close = (): Promise<void> => desk.close().finally(() => desks.delete(desk));
      try {
        if (isClosed) throw new Error("Playproof is stopping.");
        return { ...(await open(desk, path, proxy, headed ? {} : UNDER_POINTER)), close };
      } catch (error) {
        await close();
        throw error;
      }
    },
    async close() {
      isClosed = true;
      await Promise.all([...desks].map((desk) => desk.close()));
    },
  };
}
