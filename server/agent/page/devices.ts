import type { BrowserContextOptions } from "playwright-core";
import type { Device } from "@/core/evidence/report";
import type { Size } from "@/core/screen/geometry";

export const VIEWPORTS: Record<Device, Size> = {
  desktop: { width: 1024, height: 768 },
  mobile: { width: 412, height: 840 },
};

/** The user agent ends in `Playproof`, so that a site can tell checks from players. */
export function deviceOptions(device: Device, browserVersion: string): BrowserContextOptions {
  const mobile = device === "mobile";
  const system = mobile ? "Linux; Android 10; K" : "X11; Linux x86_64";
  const chrome = `Chrome/${browserVersion.split(".")[0]}.0.0.0${mobile ? " Mobile" : ""}`;
  return {
    viewport: VIEWPORTS[device],
    isMobile: mobile,
    hasTouch: mobile,
    userAgent: `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} Safari/537.36 Playproof`,
  };
}
