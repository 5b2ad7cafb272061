import { lookup } from "mime-types";

const BY_DESTINATION: Record<string, string> = {
  document: "document",
  iframe: "document",
  frame: "document",
  script: "script",
  worker: "script",
  sharedworker: "script",
  serviceworker: "script",
  audioworklet: "script",
  style: "stylesheet",
  image: "image",
  font: "font",
  audio: "media",
  video: "media",
  manifest: "manifest",
  empty: "fetch",
};
const BY_TYPE: [RegExp, string][] = [
  [/^text\/html/, "document"],
  [/^text\/css/, "stylesheet"],
  [/^image\//, "image"],
  [/^(audio|video)\//, "media"],
  [/font/, "font"],
  [/javascript/, "script"],
];

/** What a request is for, in the driver's words. A browser says so only to secure sites and localhost; elsewhere it is inferred. */
export function typeOf(url: URL, method: string, headers: Record<string, string>): string {
  const { accept = "", "sec-fetch-dest": destination, "sec-fetch-mode": mode } = headers;
  if (url.pathname === "/favicon.ico") return "other";
  if (accept === "text/event-stream") return "eventsource";
  if (mode === "navigate") return "document";
  if (mode === "no-cors" && destination === "empty" && method === "POST") return "ping";
  if (destination) return BY_DESTINATION[destination] ?? "other";
  const byName = method === "GET" ? lookup(url.pathname) || "" : "";
  const type = accept.startsWith("*/*") ? byName.replace(/^text\/html/, "") : accept;
  return BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] ?? "fetch";
}

/** Whether a browser shows such an answer to a navigation, and does not save it. */
export function isShown(headers: Record<string, string>): boolean {
  return (
    !/^attachment/i.test(headers["content-disposition"] ?? "") &&
    /^(text|image|audio|video)\/|xml|json|javascript/i.test(headers["content-type"] ?? "text/html")
  );
}

/** In these patterns `*` stands for any text. */
export function matcherOf(patterns: string[]): (url: string) => boolean {
  const pieces = patterns.map((pattern) => pattern.split("*"));
  return (url) =>
    pieces.some((parts) => {
      let from = 0;
      return parts.every((part) => {
        const at = url.indexOf(part, from);
        from = at + part.length;
        return at >= 0;
      });
    });
}
