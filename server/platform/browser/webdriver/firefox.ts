import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { BrowserWindow, WebDriverBrowser } from "./browser";
import { requireProgram } from "./find";
import { FirefoxProcess } from "./firefox-process";

const CLOSE_MS = 3000;
const IDLE_MS = 60_000;

/** Only one window of a process has the focus, so each window gets a process. One that is free is used again. */
export async function launchFirefox(headed: boolean): Promise<WebDriverBrowser> {
  const path = requireProgram("firefox");
  const { stdout } = await promisify(execFile)(path, ["--version"], { timeout: 30_000 });
  const version = /\d+(\.\d+)+/.exec(stdout)?.[0] ?? "unknown";
  const all = new Set<FirefoxProcess>();
  const idle = new Map<FirefoxProcess, NodeJS.Timeout>();
  let isClosed = false;

  async function take(): Promise<FirefoxProcess> {
    for (const [firefox, timer] of idle) {
      idle.delete(firefox);
      clearTimeout(timer);
      if (firefox.isRunning) return firefox;
    }
    const firefox = await FirefoxProcess.start(path, headed);
    all.add(firefox);
    void firefox.ended.then(() => all.delete(firefox));
    if (isClosed) await firefox.close();
    return firefox;
  }

  async function open(firefox: FirefoxProcess, proxy: string): Promise<BrowserWindow> {
    const { userContext } = await firefox.send<{ userContext: string }>("browser.createUserContext", {
      acceptInsecureCerts: true,
      proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy },
    });
    const { context } = await firefox.send<{ context: string }>("browsingContext.create", {
      type: "tab",
      userContext,
    });
    return {
      framesBehind: 0,
      lost: firefox.ended,
      navigate: (url) => firefox.send("browsingContext.navigate", { context, url, wait: "none" }),
      act: (source) => firefox.send("input.performActions", { context, actions: [source] }),
      async screenshot() {
        const { data } = await firefox.send<{ data: string }>("browsingContext.captureScreenshot", {
          context,
        });
        return Buffer.from(data, "base64");
      },
      resize: (viewport) => firefox.send("browsingContext.setViewport", { context, viewport }),
      memoryBytes: () => firefox.desk.memoryBytes(),
      deleteCookies: () =>
        firefox.send("storage.deleteCookies", { partition: { type: "storageKey", userContext } }),
      async close() {
        const removed = firefox.send("browser.removeUserContext", { userContext }).then(() => true);
        const isFree = await Promise.race([removed, sleep(CLOSE_MS, false, { ref: false })]).catch(
          () => false,
        );
        if (!isFree) return firefox.close();
        idle.set(firefox, setTimeout(() => idle.delete(firefox) && firefox.close(), IDLE_MS).unref());
      },
    };
  }

  return {
    name: "firefox",
    version: () => version,
    isConnected: () => !isClosed,
    async openWindow(proxy) {
      const firefox = await take();
      return open(firefox, proxy).catch(async (error) => {
        await firefox.close();
        throw error;
      });
    },
    async close() {
      isClosed = true;
      await Promise.all([...all].map((firefox) => firefox.close()));
    },
  };
}
