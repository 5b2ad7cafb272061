import type { Confirmation } from "../evidence/evidence";
import { type Diagnosis, showsLoader } from "./audit";

export type Fault = Extract<Diagnosis, { verdict: "broken" }>;

/** Whether a second look, on the real clock, bears the fault out. */
export function isConfirmed({ confirmedBy }: Fault, confirmation: Confirmation | null): boolean {
  if (confirmedBy === "done") return true;
  if (!confirmation) return false;
  const { session, movedOn } = confirmation;
  if (confirmedBy !== "no-play") return confirmedBy(session);
  // A second look that ran out of time before it pressed anything has shown nothing, unless it was still loading.
  const { proved, trials, exhausted } = session.search;
  return !proved && !movedOn && (trials > 0 || exhausted || !session.screen?.listens || showsLoader(session));
}
