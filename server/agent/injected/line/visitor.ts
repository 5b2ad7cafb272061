import { patch, patchProperty } from "../patch";
import type { LineSettings } from "./messages";

/** Makes the visit the one that Chromium's settings make. */
export function setUpVisitor({ locale, allowsServiceWorkers }: LineSettings): void {
  const navigators = Navigator.prototype;
  patchProperty(navigators, "language", { get: () => locale });
  patchProperty(navigators, "languages", { get: () => [locale] });
  patchProperty(navigators, "userAgent", { get: (_, original) => `${original()} Playproof` });
  if (!allowsServiceWorkers)
    patch(window.ServiceWorkerContainer?.prototype, "register", () => async (): Promise<void> => undefined);
  // The browser tells a double click by real time, which a replay does not keep.
  addEventListener("dblclick", (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  // Scroll bars fade in real time too.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*{scrollbar-width:none!important}");
  document.adoptedStyleSheets.push(sheet);
}
