import { hasDied } from "@/core/audits/audit";
import { faultBehind } from "@/core/audits/tour";
import type { Evidence } from "@/core/evidence/evidence";
import type { ReplayResult } from "@/core/evidence/report";
import { FRAME_MS } from "@/core/input/gesture";
import { isNearView } from "@/core/map/views";
import type { EvidenceReader } from "../contract";
import { openPage, type Run } from "../run";
import { readPicture } from "../saved-run";
import { shows } from "./approach";
import { groundOf } from "./ground";
import { clipOf } from "./hand-over";
import { survey } from "./survey";
import { Tourist } from "./tourist";

/** Plays the inputs of the fault that a saved run's tour found, and says whether it shows again. Null if it found none. */
export async function replayFault(
  run: Run,
  evidence: Evidence,
  saved: EvidenceReader,
): Promise<ReplayResult | null> {
  const { session } = evidence;
  const fault = faultBehind(evidence);
  if (!fault || !session) return null;
  const { host, journal } = run;
  const { isPaced } = host;
  const { symptom } = fault;
  host.deadline.allow(run.limitsMs.exploration + (isPaced ? 3 * fault.timeline.frames * FRAME_MS : 0));
  host.writes.isPlayProved = true;
  journal.begin("exploration", "Playing the fault's inputs again");
  const page = await openPage(run, "virtual");
  const always = symptom.kind === "untrue" ? [symptom.expression] : [];
  const tourist = new Tourist(page, groundOf(evidence, session, { always }));
  host.isPaced = false;
  await survey(tourist);
  host.isPaced = isPaced;
  // Someone who watches needs no proof that the game is stuck.
  tourist.isHasty = isPaced ?? false;
  let hasArrived = false;
  const isThere = await shows(tourist, fault, symptom, async () => {
    hasArrived = !fault.view || isNearView(fault.view, (await tourist.view()).view);
  });
  const clip = hasDied(page.tab.log.health)
    ? []
    : isThere && !isPaced
      ? await clipOf(tourist)
      : [await page.picture()];
  const original = fault.picture ? await readPicture(saved, fault.picture) : null;
  const last = clip.at(-1);
  const summary = isThere
    ? "The same inputs show the fault again."
    : hasArrived
      ? "The same inputs no longer show the fault."
      : "The same inputs no longer lead to where the fault showed.";
  journal.end("completed", summary);
  return {
    outcome: isThere ? "same" : "different",
    summary,
    original: original && journal.album.save(original),
    replayed: last ? journal.album.save(last) : null,
    clip: journal.album.saveClip(clip),
  };
}
