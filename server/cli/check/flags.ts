import type { BrowserName } from "@/core/checks/browsers";
import type { Condition } from "@/core/checks/conditions";
import type { Depth, Device } from "@/core/evidence/report";
import type { PortalName } from "@/core/portals/portals";
import type { FailOn } from "../exit-status";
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
  portal?: PortalName;
  condition?: Condition[];
  previous?: string;
  seed?: number;
  baseline?: string;
  concurrency: number;
  failOn: FailOn;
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
  /** In seconds. */
  wait?: number;
}
