import type { Device } from "@/core/report";
import type { FailOn } from "../exit-status";

export interface CheckFlags {
  json?: boolean;
  out?: string;
  junit?: string;
  controls?: string;
  device: Device;
  seed?: number;
  baseline?: string;
  concurrency: number;
  failOn: FailOn;
  /** In seconds. */
  loadTimeout?: number;
  offline?: boolean;
}
