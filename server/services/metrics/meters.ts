import { Counter, Gauge, Registry } from "prom-client";
import type { Transaction } from "@/db/client";

/** The metrics of one scrape. */
export class Meters {
  private readonly registry = new Registry();

  gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name: `playproof_${name}`, help, labelNames, registers: [this.registry] });
  }

  counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `playproof_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  text(): Promise<string> {
    return this.registry.metrics();
  }
}

/** Fills some metrics for the workspace that `tx` is confined to. */
export type WorkspaceReader = (workspace: string, tx: Transaction, now: number) => Promise<void>;
