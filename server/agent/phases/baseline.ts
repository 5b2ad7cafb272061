import { errorsOf, hasDied } from "@/core/audits/audit";
import { metricsOf } from "@/core/audits/scores";
import { footprintOf } from "@/core/changes/footprint";
import type { BaselineEvidence, Evidence, ProvedControl, Session } from "@/core/evidence/evidence";
import { takenTemplate } from "@/core/healing/proof";
import { controlId, type Gesture, slice } from "@/core/input/gesture";
import type { TrialEntry } from "@/core/map/trial-log";
import { unsharedBefore } from "@/core/map/unshared-inputs";
import { areaOf } from "@/core/screen/geometry";
import type { Template } from "@/core/template/template";
import { isSameData } from "@/core/values/same-data";
import type { EvidenceReader } from "../contract";
import { isSurvivable } from "../interruptions";
import type { Run } from "../run";
import { readPicture } from "../saved-run";
import type { Player } from "../trial/player";
import { WATCH_FRAMES } from "../trial/prober";
import { difference, markDifference, outside, pixelsIn } from "../vision/difference";
import { Sitting } from "./sitting";

/** Once with the remembered controls, twice more in exploration, and once at the baseline's own moment. */
const TRIES = 4;

export interface Baseline {
  evidence: Evidence;
  files: EvidenceReader;
}

/** A run's timelines start where its template's steps end, so they mean nothing after other steps. */
export function hasSameSteps(earlier: Evidence, template: Template | undefined): boolean {
  return isSameData(earlier.template && takenTemplate(earlier.template).steps, template?.steps);
}

/** A click on a bare place says nothing once the layout has moved, so only keys, moves and named buttons are expected. */
function expectedControls(session: Session | null): ProvedControl[] {
  return session?.method === "twin"
    ? session.controls.filter(({ kind, input }) => kind === "key" || !/^-?\d+,/.test(input))
    : [];
}

export function expectedGestures(baseline: Baseline | null): Gesture[] {
  return expectedControls(baseline?.evidence.session ?? null).map(({ gesture }) => gesture);
}

async function comparePictures(
  run: Run,
  { page }: Sitting,
  { evidence, files }: Baseline,
): Promise<BaselineEvidence["pictures"]> {
  const { album } = run.journal;
  const pictures: BaselineEvidence["pictures"] = [];
  for (const { label, timeline, picture, noisyCells } of evidence.session?.checkpoints ?? []) {
    const before = await readPicture(files, picture);
    if (!before) continue;
    const played = page.history;
    const continues =
      played.frames > 0 &&
      JSON.stringify(slice(timeline, 0, played.frames)) === JSON.stringify(slice(played, 0, played.frames));
    if (!continues) await page.load();
    await page.play(slice(timeline, page.history.frames, timeline.frames), "picture");
    const after = await page.picture();
    const changed = outside(difference(before, after), new Set(noisyCells));
    pictures.push({
      label,
      before: album.save(before),
      after: album.save(after),
      marked: album.save(markDifference(after, changed)),
      changedShare: Math.min(1, pixelsIn(changed) / areaOf(after)),
    });
  }
  return pictures;
}

/**
 * Whether what the baseline put down to a control was the late effect of inputs before it, such as a shot that
 * lands. If so, they still show nothing in their own time, and the twins still part in the control's.
 */
async function wasLateEffect(
  player: Player,
  { gesture, provedAfter }: ProvedControl,
  log: TrialEntry[],
): Promise<boolean> {
  const { shared, unshared } = unsharedBefore(log, provedAfter) ?? {};
  if (!shared || !unshared) return false;
  await player.prober.restart(shared);
  const earlier = slice(unshared, 0, Math.max(0, unshared.frames - WATCH_FRAMES.glance));
  const label = "The inputs before it";
  if (await player.compare({ ...earlier, kind: gesture.kind, input: label, label }, "glance")) return false;
  return (await player.sound(gesture)) !== null;
}

/** A control is lost only if it also does nothing at the very moment where it worked in the baseline. */
async function findLost(
  run: Run,
  { player }: Sitting,
  missing: ProvedControl[],
  log: TrialEntry[],
): Promise<BaselineEvidence["lostControls"]> {
  const lost: BaselineEvidence["lostControls"] = [];
  for (const control of missing) {
    const { gesture, provedAfter } = control;
    await player.prober.restart(provedAfter);
    if ((await player.sound(gesture)) || (await wasLateEffect(player, control, log))) continue;
    lost.push({
      label: gesture.label,
      tries: TRIES,
      evidence: [run.journal.album.save(await player.sight.picture())],
    });
  }
  return lost;
}

/** Takes this build to the baseline's moments, with the baseline's seed and date. */
export async function followBaseline(
  run: Run,
  evidence: Evidence,
  baseline: Baseline,
): Promise<BaselineEvidence> {
  const was = baseline.evidence;
  const isSameStart =
    was.device === run.device && hasSameSteps(was, evidence.template && takenTemplate(evidence.template));
  const wentFurther = was.depth === "deep" && evidence.depth !== "deep";
  const result: BaselineEvidence = {
    browserVersion: was.browserVersion,
    firstFrameMs: was.load?.firstFrameMs ?? null,
    bytes: was.load?.bytes ?? null,
    errors: errorsOf(was, was.tour?.health.errors).map(({ message }) => message),
    resources: was.resources,
    hosts: footprintOf(was).hosts,
    url: was.url,
    wasServed: Boolean(was.circumstances?.build),
    metrics: metricsOf(was),
    places: isSameStart && !wentFurther ? was.tour?.map.screens.map(({ label }) => label) : undefined,
    lostControls: [],
    pictures: [],
  };
  const { session } = evidence;
  if (!isSameStart || session?.method !== "twin" || was.session?.method !== "twin" || hasDied(session.health))
    return result;

  const working = new Set(session.controls.map(({ gesture }) => controlId(gesture)));
  const answers = Boolean(session.play) && session.play?.responsive !== false;
  const missing = answers
    ? expectedControls(was.session).filter(({ gesture }) => !working.has(controlId(gesture)))
    : [];
  run.journal.doing("Comparing with the baseline", "summarizing");
  const sitting = await Sitting.open(
    { ...run, seed: was.seed, epochMs: was.epochMs },
    missing.length > 0 ? "twins" : "one page",
    { remembered: [] },
  );
  try {
    result.pictures = await comparePictures(run, sitting, baseline);
    result.lostControls = await findLost(run, sitting, missing, was.session.trials ?? []);
    result.triedControls = answers;
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    run.journal.decide("Leave the comparison unfinished", error.message);
  } finally {
    await sitting.close();
  }
  return result;
}
