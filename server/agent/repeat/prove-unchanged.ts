import { judge } from "@/core/audits/judge";
import { scoresOf } from "@/core/audits/scores";
import type { Evidence, Session } from "@/core/evidence/evidence";
import { concat, type Gesture, idle, performed, pressedPoints, withShortPauses } from "@/core/input/gesture";
import { compareFiles } from "@/core/repeat/same-files";
import { lostSignal } from "@/core/repeat/short-proof";
import { contains } from "@/core/screen/geometry";
import { isSurvivable } from "../interruptions";
import type { GamePage } from "../page/game-page";
import type { PhasePlan } from "../phases/attempts";
import type { CheckState } from "../phases/check-state";
import type { Run } from "../run";
import { isBlank } from "../vision/picture";
import { revalidate } from "./revalidate";

const MAX_MOVES = 4;
/** In frames. A menu that needs longer is left where it is: the full check has been past it, with these same files. */
const LONGEST_HOLD = 4;
const PAUSE = 6;

function knownInputs({ route, controls }: Session): Gesture[] {
  const wayIn = (route.moves ?? []).slice(0, MAX_MOVES).map(({ gesture }) => gesture);
  return [...wayIn, ...controls.slice(0, 1).map(({ gesture }) => gesture)];
}

async function makeKnownInputs({ journal }: Run, page: GamePage, session: Session): Promise<void> {
  for (const gesture of knownInputs(session)) {
    const points = pressedPoints(gesture);
    const { forbidden = [] } = points.length > 0 ? await page.tab.readScreen() : {};
    if (points.some((point) => forbidden.some((box) => contains(box, point)))) continue;
    await page.play(concat(withShortPauses(performed(gesture), LONGEST_HOLD), idle(PAUSE)));
    journal.action(gesture.label, "The last full check made it", "Made");
  }
}

/** Resolves to the first difference, in words. With none, `evidence` has its proof. */
async function findDifference(
  run: Run,
  { evidence }: CheckState,
  page: GamePage,
  was: Evidence,
): Promise<string | undefined> {
  const { host, journal } = run;
  const { tab } = page;
  const atLoad = compareFiles(was.resources, host.assets.resources);
  if (atLoad.difference || !was.session) return atLoad.difference;
  if (tab.line.sockets?.count) return "The game has opened a socket.";
  await tab.stopSending();
  const asking = revalidate(host, atLoad.unseen);
  await makeKnownInputs(run, page, was.session);
  const [{ loop, fatalError }, picture, screen] = await Promise.all([
    tab.pulse(),
    page.picture(),
    tab.readScreen(),
  ]);
  journal.addFrame(picture, "After the known inputs");
  await tab.traffic.read();
  const difference =
    lostSignal(was, {
      health: tab.log.health,
      loop,
      fatalError,
      isBlank: isBlank(picture, screen.surface),
    }) ??
    compareFiles(was.resources, host.assets.resources).difference ??
    (await asking);
  if (difference) return difference;
  const { verdict, confidence, findings } = judge({ ...was, baseline: null });
  evidence.short = {
    verdict,
    confidence,
    // Their pictures are with the full check.
    findings: findings.map((finding) => ({ ...finding, evidence: [] })),
    scores: scoresOf(was, verdict, findings),
    files: { loaded: evidence.load?.requests ?? 0, revalidated: atLoad.unseen.length },
  };
  return undefined;
}

/** Goes on with the page that has just loaded, on the real clock and network. Any doubt leaves the rest to a full check. */
export function shortProofPhase(run: Run, state: CheckState, was: Evidence): PhasePlan<"the known inputs"> {
  let difference: string | undefined = "The page did not stay open.";
  return {
    name: "discovery",
    opening: "Looking for any change since the last full check",
    first: "the known inputs",
    async attempt() {
      const page = state.visit?.page;
      state.visit = null;
      if (!page) return null;
      try {
        difference = await findDifference(run, state, page, was);
      } catch (error) {
        if (!isSurvivable(error)) throw error;
        difference = error.message;
      } finally {
        await page.tab.close();
      }
      return null;
    },
    end() {
      const message = difference ?? "Every file and answer is as it was.";
      run.journal.decide(difference ? "Make a full check" : "A short proof is enough", message);
      return { status: "completed", message };
    },
  };
}
