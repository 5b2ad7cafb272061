import { BROWSER_TITLES, OTHER_BROWSERS } from "@/core/checks/browsers";
import { describeShortage } from "@/core/workspace/disk";
import { browserInstallAdvice, findInstalledBrowser } from "@/server/platform/browser/find";
import { type Config, loadConfig } from "@/server/platform/config";
import { addressPolicy } from "@/server/platform/egress/address-policy";
import { openOperatorModel } from "@/server/platform/model/operator-model";
import { testModel } from "@/server/platform/model/test-model";
import { findShortage } from "@/server/platform/storage/disk-space";
import { evidenceFolder, findBucketFault, openStore } from "@/server/platform/storage/open-store";
import { messageOf } from "../exit-status";
import { requireWritable } from "../saved-run/output-folder";
import { probeOtherBrowser } from "./other-browsers";

export interface ProbeResult {
  ok: boolean;
  /** An optional part that this machine does not have. */
  isAbsent?: boolean;
  detail: string;
  fix?: string;
}

export interface Probe {
  name: string;
  /** Resolves to null when an earlier failure leaves nothing to test. */
  run(): Promise<ProbeResult | ProbeResult[] | null>;
}

export const PROBES: Probe[] = [
  process.env.BROWSERLESS_URLS?.trim()
    ? { name: "Pool", run: () => withConfig(probePool) }
    : { name: "Browser", run: probeBrowser },
  ...OTHER_BROWSERS.map((name) => ({ name: BROWSER_TITLES[name], run: () => probeOtherBrowser(name) })),
  { name: "Settings", run: probeSettings },
  { name: "Database", run: () => withConfig(probeDatabase) },
  { name: "Store", run: () => withConfig(probeStore) },
  ...(process.env.PLAYPROOF_MODEL?.trim() ? [{ name: "Model", run: () => withConfig(probeModel) }] : []),
];

async function probeBrowser(): Promise<ProbeResult> {
  try {
    const path = await findInstalledBrowser();
    if (!path) return { ok: false, detail: "No Chrome or Chromium was found.", fix: browserInstallAdvice() };
    const { launchBrowser } = await import("@/server/platform/browser/launch");
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const { webgl, codecs } = await page.evaluate(() => ({
        webgl: document.createElement("canvas").getContext("webgl2") !== null,
        codecs:
          document.createElement("video").canPlayType('video/mp4; codecs="avc1.42E01E, mp4a.40.2"') !== "",
      }));
      const detail = `${path}, version ${browser.version()}, ${webgl ? "with" : "without"} WebGL 2, ${codecs ? "with" : "without"} H.264 and AAC`;
      const fix = `Games that draw with WebGL cannot be judged in this browser. ${browserInstallAdvice()}`;
      return webgl ? { ok: true, detail } : { ok: false, detail, fix };
    } finally {
      await browser.close();
    }
  } catch (error) {
    return { ok: false, detail: messageOf(error).slice(0, 600), fix: browserInstallAdvice() };
  }
}

async function probeSettings(): Promise<ProbeResult> {
  try {
    const config = loadConfig();
    addressPolicy(config.allowPrivate);
    return { ok: true, detail: `The web app's address is ${config.publicUrl}` };
  } catch (error) {
    return { ok: false, detail: messageOf(error), fix: "Correct or unset each setting named here." };
  }
}

async function withConfig<Result>(probe: (config: Config) => Promise<Result>): Promise<Result | null> {
  let config: Config;
  try {
    config = loadConfig();
  } catch {
    return null;
  }
  return probe(config);
}

async function probeDatabase(config: Config): Promise<ProbeResult> {
  return (await import("@/server/platform/database/probe-database")).probeDatabase(config);
}

async function probeModel({ model }: Config): Promise<ProbeResult | null> {
  return model ? testModel(openOperatorModel(model)) : null;
}

async function probePool(config: Config): Promise<ProbeResult[]> {
  const [{ Pool }, { PooledBrowsers }] = await Promise.all([
    import("@/server/platform/pool/pool"),
    import("@/server/platform/pool/pooled-browsers"),
  ]);
  const pool = new Pool(config);
  await new PooledBrowsers(pool, { proxyHost: config.proxyHost }).tryEach();
  return pool.members.map(({ state: { name, version, running, capacity, fault } }) =>
    fault
      ? { ok: false, detail: `${name}: ${fault.cause}`, fix: fault.fix }
      : {
          ok: true,
          detail: `${name}: Browserless ${version ?? "2"}, ${running} of ${capacity} browsers in use`,
        },
  );
}

async function probeStore(config: Config): Promise<ProbeResult> {
  if (config.s3) {
    const fault = await findBucketFault(await openStore(config));
    return { ok: !fault, detail: `Evidence is saved in the bucket ${config.s3.bucket}`, ...fault };
  }
  const folder = evidenceFolder(config);
  const shortage = await findShortage(config);
  if (shortage) return { ok: false, detail: describeShortage(shortage) };
  return requireWritable(folder, "Evidence cannot be saved").then(
    () => ({ ok: true, detail: `Evidence is saved in ${folder}` }),
    (error) => ({
      ok: false,
      detail: messageOf(error),
      fix: "Set PLAYPROOF_DATA_DIR to a folder that this user can write.",
    }),
  );
}
