import { afterEach, expect, test, vi } from "vitest";
import { findBrowser } from "./find";
import { usualBrowserPaths } from "./installed";

afterEach(() => vi.unstubAllEnvs());

test("CHROME_PATH wins, and a wrong one is not passed over in silence", async () => {
  vi.stubEnv("CHROME_PATH", process.execPath);
  expect(await findBrowser()).toBe(process.execPath);
  vi.stubEnv("CHROME_PATH", "/no/such/browser");
  await expect(findBrowser()).rejects.toThrow(/CHROME_PATH is "\/no\/such\/browser"/);
});

test("looks in each platform's usual places, and never in the current folder", () => {
  const linux = usualBrowserPaths("linux", { PATH: "/snap/bin:.:" });
  expect(linux).toContain("/snap/bin/chromium");
  expect(linux.filter((path) => !path.startsWith("/"))).toEqual([]);
  expect(usualBrowserPaths("darwin", {})[0]).toBe(
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );
  expect(usualBrowserPaths("win32", { LOCALAPPDATA: "C:\\Local" })[0]).toBe(
    "C:\\Local\\Google\\Chrome\\Application\\chrome.exe",
  );
});
