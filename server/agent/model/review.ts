import { judge } from "@/core/audits/judge";
import type { Evidence } from "@/core/evidence/evidence";
import { WRITTEN_REVIEW } from "@/core/guided/prompts";
import { groundedReview } from "@/core/guided/review";
import type { Review } from "@/core/model/opinion";
import type { Journal } from "../journal/journal";
import type { Baseline } from "../phases/baseline";
import { readPicture } from "../saved-run";
import type { Advisor } from "./advisor";

/** By content alone, since a build gets another port each time that it is served. */
function filesOf({ resources }: Evidence): string {
  return [...new Set(resources.flatMap(({ outside, sha256 }) => (!outside && sha256) || []))].sort().join();
}

/** The same files that played the same way would only get the same review, at a price. */
async function earlierReview(
  evidence: Evidence,
  earlier: Baseline,
  journal: Journal,
): Promise<Review | null> {
  const was = earlier.evidence;
  const review = was.vision?.review;
  if (!review) return null;
  const isSame =
    was.vision?.model === evidence.vision?.model &&
    was.device === evidence.device &&
    filesOf(was) === filesOf(evidence) &&
    judge(was).verdict === judge(evidence).verdict;
  if (!isSame) return null;
  const copies = new Map<string, string>();
  for (const path of new Set([...review.scores, ...review.faults].flatMap(({ frames }) => frames))) {
    const picture = await readPicture(earlier.files, path);
    if (!picture) return null;
    // Lossless, or each copy of a copy would be worse.
    copies.set(path, journal.album.saveExact(picture));
  }
  const moved = <Item extends { frames: string[] }>(item: Item): Item => ({
    ...item,
    frames: item.frames.map((path) => copies.get(path) as string),
  });
  return { ...review, scores: review.scores.map(moved), faults: review.faults.map(moved), reused: true };
}

/** Has the model review the frames that the run kept for it. */
export async function reviewFrames(
  advisor: Advisor,
  evidence: Evidence,
  journal: Journal,
  earlier: Baseline | null,
): Promise<void> {
  const pictures = [...advisor.frames.values()];
  if (pictures.length === 0) return;
  advisor.evidence.review = (earlier && (await earlierReview(evidence, earlier, journal))) ?? undefined;
  if (advisor.evidence.review) return;
  journal.doing("The model is reviewing the frames", "summarizing");
  const frames = [...advisor.frames.keys()].map((moment, index) => ({ number: index + 1, moment }));
  const reply = await advisor.ask("review", { frames }, pictures, WRITTEN_REVIEW);
  if (reply.failure) return;
  const paths = pictures.map((picture) => journal.album.save(picture));
  advisor.evidence.review = groundedReview(reply.answer, paths) ?? undefined;
  if (!advisor.evidence.review) advisor.noteFailure("The model's review had no score that named a frame.");
}
