import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { GATE, type Gate } from "@/core/gate/gate";
import { readSettingsFile } from "../read-settings-file";
import type { CheckFlags } from "./flags";

const FILE_NAMES = ["yaml", "yml", "json"].map((ending) => `playproof.gate.${ending}`);

/** Beside the build, or else in the working folder. */
function findGateFile(target: string): string | undefined {
  const folders = existsSync(target) ? [dirname(resolve(target)), process.cwd()] : [process.cwd()];
  const file = folders.flatMap((folder) => FILE_NAMES.map((name) => join(folder, name))).find(existsSync);
  return file && relative(process.cwd(), file);
}

/** A target's gate: its file's, with `--fail-on` in place of the file's own. */
export async function readGate(
  target: string,
  { gate: given, failOn }: Pick<CheckFlags, "gate" | "failOn">,
  note: (text: string) => void,
): Promise<Gate | undefined> {
  const file = given ?? findGateFile(target);
  if (file && !given) note(`${target} has the gate in ${file}.`);
  const own = file ? await readSettingsFile("--gate", file, GATE) : undefined;
  return failOn ? { ...own, fail_on: failOn } : own;
}
