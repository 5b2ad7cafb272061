import { Document, isMap, isSeq } from "yaml";
import type { Template } from "./template";

/** The template as YAML, one step to a line. */
export function writeTemplate({ steps, ...heading }: Template): string {
  const document = new Document({ ...heading, steps: steps.map(({ op, ...args }) => ({ [op]: args })) });
  const list = document.get("steps");
  for (const step of isSeq(list) ? list.items : []) {
    const args = isMap(step) ? step.items[0]?.value : null;
    if (isMap(args)) args.flow = true;
  }
  return document.toString({ lineWidth: 0 });
}
