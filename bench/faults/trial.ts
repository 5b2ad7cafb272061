import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@/core/maths/random";
import { Customer } from "./customer";
import type { Game } from "./games";
import type { Installation } from "./installation";
import { prepareWorkspace, type Records, readRecords } from "./records";
import { Saboteur } from "./saboteur";

/** Long enough for a lease to lapse and the broken sample to be played again on a crowded machine. */
const SETTLE_MS = 600_000;

export interface Plan {
  seed: number;
  runs: number;
  minutes?: number;
}

export interface Outcome extends Records {
  games: Game[];
  accepted: string[];
  faults: Map<string, number>;
  drains: (number | null)[];
  hearsProgress: boolean;
  crashes: number;
  starts: number;
  failedStarts: number;
  leakedProcesses: number;
  leakedFiles: string[];
}

/** Checks games under faults, lets the installation settle, stops it, and reads what is left. */
export async function runTrial(
  site: Installation,
  games: Game[],
  plan: Plan,
  tell: (line: string) => void,
): Promise<Outcome> {
  const { workspaceId, key } = await prepareWorkspace(site.settings);
  await Promise.all(site.processes.map((one) => one.start()));
  const customer = new Customer(site.apiUrl, key, seededRandom(plan.seed));
  await customer.addGames(games);
  const { accepted } = customer;
  const saboteur = new Saboteur(site, seededRandom(~plan.seed), (fault) =>
    tell(`[${accepted.length}] ${fault}`),
  );

  const deadline = Date.now() + (plan.minutes ?? Number.POSITIVE_INFINITY) * 60_000;
  const isDone = (): boolean =>
    Date.now() > deadline || (accepted.length >= plan.runs && saboteur.rounds > 0);
  await Promise.all([customer.keepBusy(isDone), saboteur.work(() => accepted.length, isDone)]);
  tell(`[${accepted.length}] Settling`);
  await customer.awaitEndings(SETTLE_MS);
  const hearsProgress = await customer.hearsProgress();
  await customer.awaitEndings(SETTLE_MS / 4);
  await Promise.all(site.processes.map((one) => saboteur.stop(one, "SIGTERM")));
  await sleep(3000);

  const total = (name: "crashes" | "starts" | "failedStarts"): number =>
    site.processes.reduce((sum, one) => sum + one[name], 0);
  return {
    games,
    accepted,
    hearsProgress,
    faults: saboteur.made,
    drains: saboteur.drains,
    crashes: total("crashes"),
    starts: total("starts"),
    failedStarts: total("failedStarts"),
    leakedProcesses: saboteur.reapLeaks(),
    // The web process runs under tsx, which keeps a folder of its own there.
    leakedFiles: readdirSync(site.temp).filter((name) => !name.startsWith("tsx-")),
    ...(await readRecords(site.settings, workspaceId)),
  };
}
