import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";

const COMMANDS = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome"];
const MAC_APPS = ["Google Chrome", "Chromium", "Google Chrome for Testing"];
const WINDOWS_PROGRAMS = ["Google\\Chrome\\Application\\chrome.exe", "Chromium\\Application\\chrome.exe"];

type Environment = Record<string, string | undefined>;

export function placesOnPath(commands: string[], env: Environment): string[] {
  const folders = (env.PATH ?? "").split(":").filter((folder) => posix.isAbsolute(folder));
  return commands.flatMap((command) => folders.map((folder) => posix.join(folder, command)));
}

/** Where Chrome and Chromium install themselves on a platform, most likely first. */
export function usualBrowserPaths(platform: NodeJS.Platform, env: Environment): string[] {
  if (platform === "win32") {
    return [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((folder) =>
      folder ? WINDOWS_PROGRAMS.map((program) => win32.join(folder, program)) : [],
    );
  }
  const onPath = placesOnPath(COMMANDS, env);
  if (platform !== "darwin") return [...onPath, "/opt/google/chrome/chrome", "/usr/bin/chromium"];
  const apps = ["/Applications", posix.join(env.HOME ?? homedir(), "Applications")].flatMap((folder) =>
    MAC_APPS.map((app) => `${folder}/${app}.app/Contents/MacOS/${app}`),
  );
  return [...apps, ...onPath];
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
