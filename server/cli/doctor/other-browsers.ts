import { EventEmitter, once } from "node:events";
import type { OtherBrowser } from "@/core/checks/browsers";
import { installAdvice, programOf } from "@/server/platform/browser/webdriver/find";
import { listenOnLoopback } from "@/server/platform/builds/loopback-server";
import { messageOf } from "../exit-status";
import type { ProbeResult } from "./probes";

const ANSWER_MS = 60_000;
const PAGE = `<script>fetch("/told?" + new URLSearchParams({
  webgl: document.createElement("canvas").getContext("webgl2") ? "with" : "without",
  codecs: document.createElement("video").canPlayType('video/mp4; codecs="avc1.42E01E, mp4a.40.2"') ? "with" : "without",
}))</script>`;

/** The page comes from the window's proxy, so an answer shows that the browser uses it. */
async function askAbilities(name: OtherBrowser): Promise<{ version: string; told: URLSearchParams }> {
  const { launchOther } = await import("@/server/platform/browser/webdriver/source");
  const browser = await launchOther(name);
  const page = new EventEmitter();
  const proxy = await listenOnLoopback(({ url = "" }, response) => {
    if (url.includes("/told?")) page.emit("told", new URL(url).searchParams);
    response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
  });
  try {
    const window = await browser.openWindow(new URL(proxy.origin).host);
    const [[told]] = await Promise.all([
      once(page, "told", { signal: AbortSignal.timeout(ANSWER_MS) }),
      window.navigate(proxy.origin),
    ]);
    return { version: browser.version(), told };
  } finally {
    await browser.close();
    await proxy.close();
  }
}

/** One that is not installed is no failure, since only `--browser` needs it. */
export async function probeOtherBrowser(name: OtherBrowser): Promise<ProbeResult> {
  const fix = installAdvice(name);
  const path = programOf(name);
  if (!path)
    return { ok: true, isAbsent: true, detail: `Not installed; only --browser ${name} needs it. ${fix}` };
  try {
    const { version, told } = await askAbilities(name);
    const detail = `${path}, version ${version}, ${told.get("webgl")} WebGL 2, ${told.get("codecs")} H.264 and AAC`;
    return told.get("webgl") === "with" ? { ok: true, detail } : { ok: false, detail, fix };
  } catch (error) {
    return { ok: false, detail: messageOf(error).slice(0, 600), fix };
  }
}
