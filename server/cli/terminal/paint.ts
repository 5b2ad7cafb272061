import { styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];

/** Colours text for stdout, unless that is a pipe or colour is turned off. */
export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
