import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { isProgram, usualBrowserPaths } from "./installed";
import { browserInstallers, packagedBrowserPath } from "./obtain";

const HOW_TO_INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "`brew install --cask google-chrome`",
  win32: "`winget install Google.Chrome`",
};
const HOW_TO_INSTALL_ON_LINUX =
  "`sudo apt-get install chromium` (Debian), `sudo dnf install chromium` (Fedora) or " +
  "`npx playwright install --with-deps chromium` (Ubuntu)";

let search: Promise<string> | undefined;

/** The path of a Chrome or Chromium to run. Installs one if the machine has none. */
export async function findBrowser(): Promise<string> {
  if (process.env.CHROME_PATH) return configuredBrowser(process.env.CHROME_PATH);
  // Runs that start together share one search, so that they do not each start an installer.
  search ??= (async () => (await findInstalledBrowser()) ?? obtainBrowser())().finally(() => {
    search = undefined;
  });
  return search;
}

/** As `findBrowser`, but it installs nothing. */
export async function findInstalledBrowser(): Promise<string | null> {
  if (process.env.CHROME_PATH) return configuredBrowser(process.env.CHROME_PATH);
  for (const path of usualBrowserPaths(process.platform, process.env)) {
    if (await starts(path)) return path;
  }
  const { chromium } = await import("playwright-core");
  for (const path of [chromium.executablePath(), packagedBrowserPath()]) {
    if (await starts(path)) return path;
  }
  return null;
}

export function browserInstallAdvice(): string {
  const command = HOW_TO_INSTALL[process.platform] ?? HOW_TO_INSTALL_ON_LINUX;
  return `Install Chrome or Chromium with ${command}, or set CHROME_PATH to a browser's program file.`;
}

function configuredBrowser(path: string): string {
  if (isProgram(path)) return path;
  throw new Error(
    `CHROME_PATH is "${path}", which is not a program. Point it at Chrome's or Chromium's program file, or unset it.`,
  );
}

/** A file can be there and not run: Ubuntu's stub for the snap, or a download that lacks system libraries. */
async function starts(path: string): Promise<boolean> {
  if (!isProgram(path)) return false;
  // On Windows, --version opens a window.
  if (process.platform === "win32") return true;
  return promisify(execFile)(path, ["--version"], { timeout: 30_000 }).then(
    () => true,
    () => false,
  );
}

async function obtainBrowser(): Promise<string> {
  const failures: string[] = [];
  for (const source of browserInstallers().filter(({ available }) => available)) {
    process.stderr.write(`No Chrome or Chromium found. Getting one from ${source.name}...\n`);
    try {
      await source.install();
      const path = await findInstalledBrowser();
      if (path) return path;
      failures.push(`${source.name}: installed, but it does not start`);
    } catch (error) {
      failures.push(`${source.name}: ${(error as Error).message}`);
    }
  }
  throw new Error(
    `No browser could be found or installed (${failures.join("; ")}). ${browserInstallAdvice()}`,
  );
}
