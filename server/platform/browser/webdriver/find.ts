import { BROWSER_TITLES, type OtherBrowser } from "@/core/checks/browsers";
import { isProgram, placesOnPath } from "../installed";

const PROGRAMS: Record<OtherBrowser, { commands: string[]; packages: string }> = {
  firefox: { commands: ["firefox-esr", "firefox"], packages: "firefox-esr xvfb libgl1-mesa-dri libegl1" },
  webkit: { commands: ["WebKitWebDriver"], packages: "webkit2gtk-driver xvfb libgl1-mesa-dri" },
};

function onPath(commands: string[]): string | undefined {
  return placesOnPath(commands, process.env).find(isProgram);
}

/** Without a display neither browser has WebGL, so it is part of each. */
export function programOf(name: OtherBrowser): string | undefined {
  return process.platform === "linux" && onPath(["Xvfb"]) ? onPath(PROGRAMS[name].commands) : undefined;
}

export function installAdvice(name: OtherBrowser): string {
  return process.platform === "linux"
    ? `Install it with \`sudo apt-get install ${PROGRAMS[name].packages}\`.`
    : "Playproof drives it only on Linux, so run the check there or in a Debian container.";
}

export function missingMessage(name: OtherBrowser): string {
  return `${BROWSER_TITLES[name]} is not ready on this machine. ${installAdvice(name)}`;
}

export function requireProgram(name: OtherBrowser): string {
  const path = programOf(name);
  if (!path) throw new Error(missingMessage(name));
  return path;
}
