import type { BrowserName } from "@/core/checks/browsers";
import type { Condition } from "@/core/checks/conditions";
import type { Depth, Device } from "@/core/evidence/report";
import type { FailOn } from "@/core/gate/gate";
import type { VariableFlags } from "../templates";

export interface CheckFlags extends VariableFlags {
  json?: boolean;
  out?: string;
  junit?: string;
  controls?: string;
  template?: string;
  heal?: boolean;
  healPolicy?: string;
  device?: Device;
  browser?: BrowserName[];
  depth?: Depth;
  /** In seconds. */
  budget?: number;
  host?: string;
  portal?: string;
  condition?: Condition[];
  previous?: string;
  seed?: number;
  baseline?: string;
  concurrency: number;
  failOn?: FailOn;
  gate?: string;
  summary?: string;
  branch?: string;
  commit?: string;
  statusName?: string;
  /** In seconds. */
  loadTimeout?: number;
  offline?: boolean;
  /** False with `--no-model`. */
  model?: boolean;
  /** The rest are for checks that a server makes. */
  server?: string;
  key?: string;
  game?: string;
  label?: string;
  /** These two are in seconds. */
  wait?: number;
  approvalWait?: number;
}

/** As it is typed. */
export function flagName(flag: keyof CheckFlags): string {
  return `--${flag.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}
