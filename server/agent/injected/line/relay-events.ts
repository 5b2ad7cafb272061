import { patch } from "../patch";
import { LINE_PATH, type LineMessage } from "./messages";

type Tell = (message: LineMessage) => void;

const LEVELS = { log: "info", info: "info", debug: "info", warn: "warning", error: "error" } as const;
const MAX_TEXT = 10_000;

function textOf(value: unknown): string {
  try {
    return String(value).slice(0, MAX_TEXT);
  } catch {
    return typeof value;
  }
}

function exception(thrown: unknown, place = ""): LineMessage {
  const isError = thrown instanceof Error;
  const lines = textOf((isError && thrown.stack) || place).split("\n");
  return {
    type: "exception",
    text: textOf(isError && thrown.name === "Error" ? thrown.message : thrown),
    stack: lines.filter((line) => !line.includes(LINE_PATH)).join("\n") || place,
  };
}

/** A second window would take the game's place, and a download would fill the disk. */
function refuseLinks(tell: Tell): void {
  const isRefused = (link: unknown): boolean => {
    if (!(link instanceof HTMLAnchorElement)) return false;
    if (link.hasAttribute("download"))
      tell({ type: "refused", source: "download", text: `Refused ${link.download}` });
    else if (link.target === "_blank")
      tell({ type: "refused", source: "popup", text: `Closed ${link.href}` });
    else return false;
    return true;
  };
  addEventListener("click", (event) => event.composedPath().some(isRefused) && event.preventDefault(), true);
  patch(
    HTMLElement.prototype,
    "click",
    (original) =>
      function (this: HTMLElement): void {
        if (this.isConnected || !isRefused(this)) original.call(this);
      },
  );
}

export function relayEvents(tell: Tell): void {
  for (const [name, level] of Object.entries(LEVELS))
    patch(console, name, () => (...args: unknown[]): void => {
      tell({ type: "console", level, text: textOf(args.map(textOf).join(" ")) });
    });
  addEventListener("error", (event) => {
    if (!(event instanceof ErrorEvent)) return;
    const { error, message, filename, lineno, colno } = event;
    tell(exception(error ?? message, filename && `@${filename}:${lineno}:${colno}`));
  });
  addEventListener("unhandledrejection", ({ reason }) => tell(exception(reason)));
  refuseLinks(tell);
}
