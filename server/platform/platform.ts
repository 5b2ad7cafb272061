import type { Db } from "@/db/client";
import type { Config } from "./config";
import type { Log } from "./log";
import type { Mailer } from "./mail";
import type { Pool } from "./pool/pool";
import type { PlayQueue } from "./queue/play-queue";
import type { RateLimits } from "./rate-limits";
import type { RunBus } from "./realtime/run-bus";
import type { Secrets } from "./secrets";
import type { EvidenceStore } from "./storage/evidence-store";
import type { Vault } from "./vault";

/** Everything that a process opens once and its services share. */
export interface Platform {
  config: Config;
  log: Log;
  secrets: Secrets;
  vault: Vault;
  /** Null when no mail server is set. */
  mailer: Mailer | null;
  db: Db;
  queue: PlayQueue;
  bus: RunBus;
  store: EvidenceStore;
  pool: Pool;
  limits: RateLimits;
  close(): Promise<void>;
}

// Next.js bundles its own copy of this module, so a module variable would not reach its routes.
const shared = globalThis as { playproofPlatform?: Platform };

export function sharePlatform(platform: Platform): void {
  shared.playproofPlatform = platform;
}

export function sharedPlatform(): Platform {
  if (!shared.playproofPlatform) throw new Error("Start the web app with `npm start` or `playproof serve`.");
  return shared.playproofPlatform;
}
