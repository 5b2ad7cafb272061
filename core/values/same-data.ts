import { stringify } from "safe-stable-stringify";

/** Whether two pieces of plain data are equal, in whatever order their names stand. */
export function isSameData(a: unknown, b: unknown): boolean {
  return stringify(a) === stringify(b);
}
