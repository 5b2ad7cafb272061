import { listen } from "./native";

/** Every player's browser has these, and some builds for Linux leave them out. */
const OPTIONAL: [name: string, pattern: RegExp][] = [
  ["RTCPeerConnection", /RTC[A-Z]/],
  ["speechSynthesis", /speechSynthesis/i],
  ["MediaSource", /MediaSource/],
  ["Gamepad", /getGamepads/],
];

export const lackedApis = new Set<string>();

/** Notes an error that is about one of them, which is not the game's fault. */
export function trackLackedApis(): void {
  const missing = OPTIONAL.filter(([name]) => !(name in window));
  listen(window, ["error", "unhandledrejection"], (event) => {
    const { message, reason } = event as ErrorEvent & PromiseRejectionEvent;
    const text = String(message ?? reason?.message);
    for (const [name, pattern] of missing) if (pattern.test(text)) lackedApis.add(name);
  });
}
