import { parseStack } from "error-stack-parser-es/lite";
import type { StackFrame } from "@/core/evidence/report";
import { oneLine } from "@/core/text/text";

const MAX_FRAMES = 10;
const MAX_NAME = 120;
const MAX_FILE = 200;
/** A longer line is a `data:` address or a piece of the message, and is slow to parse. */
const MAX_LINE = 1000;
const MAX_LINES = 100;
/** `wasm-function[12]:0x4f` stands where a script's line and column would. */
const WASM_PLACE = /:wasm-function\[(\d+)\].*$/;
/** The name of our script in workers. In frames it has no address, like the browser's own functions. */
export const OWN_SCRIPT = "playproof:worker";

/** A frame as the browser gave it: `file` is an address. Mapping takes `column` away. */
export interface CallSite extends StackFrame {
  column: number | null;
}

type Mask = (text: string) => string;

export function isCallSite(frame: StackFrame): frame is CallSite {
  return "column" in frame;
}

/** The game's own calls in a browser's stack text, innermost first. */
export function callSitesIn(stack: string, mask: Mask): CallSite[] {
  const lines = stack.split("\n").slice(-MAX_LINES);
  return parseStack(lines.filter((line) => line.length <= MAX_LINE).join("\n"))
    .flatMap(({ file = "", line, col, function: name }): CallSite[] => {
      const address = file.replace(/^async /, "");
      const wasmIndex = WASM_PLACE.exec(address)?.[1];
      if (address === OWN_SCRIPT || !(wasmIndex || (address && line))) return [];
      const known = name?.replace(/^(async )?(Object\.)?/, "") ?? (wasmIndex && `function ${wasmIndex}`);
      return [
        {
          file: mask(address.replace(WASM_PLACE, "")),
          line: line ?? null,
          column: col ?? null,
          function: known && !known.endsWith("<anonymous>") ? mask(known) : null,
        },
      ];
    })
    .slice(0, MAX_FRAMES);
}

/** A frame that is fit to keep. Secrets are masked before a text is cut. */
export function keptFrame({ file, line, function: name }: StackFrame, mask: Mask): StackFrame {
  return { file: oneLine(mask(file), MAX_FILE), line, function: name && oneLine(mask(name), MAX_NAME) };
}
