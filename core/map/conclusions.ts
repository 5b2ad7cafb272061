import type { Evidence, SearchEvidence, Session } from "../evidence/evidence";
import { GameMap } from "./game-map";

type Concluded = Pick<Session, "route" | "controls"> & {
  search: Pick<
    SearchEvidence,
    "trials" | "deadTrials" | "effects" | "proved" | "confidence" | "deadStart" | "isStartUnsure" | "sawMenu"
  >;
};

/** The parts of a session that follow from its log. */
export function conclusionsOf(map: GameMap, isTouch: boolean): Concluded {
  const { ledger, proved } = map;
  return {
    route: map.route,
    controls: ledger.counted().map((entry) => ledger.describe(entry, isTouch)),
    search: {
      ...map.counts,
      proved: proved !== null,
      confidence: Math.max(proved?.confidence ?? 0, map.proof().confidence),
      deadStart: map.unansweredStart?.text ?? null,
      isStartUnsure: map.unansweredStart?.isUnsure,
      sawMenu: map.sawMenu,
    },
  };
}

/** The evidence with its conclusions drawn afresh. A run from before there were logs keeps those that it was saved with. */
export function withFreshConclusions(evidence: Evidence): Evidence {
  const reread = (session: Session): Session => {
    if (!session.trials) return session;
    const concluded = conclusionsOf(GameMap.of(session.trials), evidence.device === "mobile");
    return { ...session, ...concluded, search: { ...session.search, ...concluded.search } };
  };
  const { session, confirmation } = evidence;
  return {
    ...evidence,
    session: session && reread(session),
    confirmation: confirmation && { ...confirmation, session: reread(confirmation.session) },
  };
}
