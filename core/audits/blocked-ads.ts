import type { Evidence, Resource } from "../evidence/evidence";
import { isAdHost, MISSING_AD_NAME } from "../network/ad-networks";
import { sdkAt } from "../network/ad-sdks";
import { type Diagnosis, errorsOf, finding, isBlank, lostFiles, showsLoader } from "./audit";

/** The scripts of ad networks that a run blocked, and had no stand-in for. */
export function blockedAdScripts({ resources }: Pick<Evidence, "resources">): Resource[] {
  return resources.filter(
    ({ type, state, url }) =>
      type === "script" && state === "blocked" && isAdHost(new URL(url).hostname) && !sdkAt(url),
  );
}

/** Most players get the ad script that we blocked, so a game that stops for lack of it is not broken for them. */
export function auditBlockedAds(evidence: Evidence): Diagnosis | null {
  const { session, circumstances, playedWithoutAds, template } = evidence;
  const scripts = blockedAdScripts(evidence);
  if (scripts.length === 0 || circumstances?.condition === "adblock") return null;
  const errors = [...errorsOf(evidence), ...(template?.health?.errors ?? [])].map(({ message }) => message);
  const isUnplayed = session ? !session.search.proved : template?.steps.some(({ failure }) => failure);
  const missesName = isUnplayed
    ? errors.some((message) => MISSING_AD_NAME.test(message))
    : session?.play?.responsive === false && MISSING_AD_NAME.test(session.fatalError ?? "");
  const hasOwnCause = errors.length > 0 || lostFiles(evidence).some(({ outside }) => !outside);
  const waits =
    session &&
    isUnplayed &&
    session.search.exhausted &&
    (showsLoader(session) || isBlank(session) || session.search.deadStart !== null);
  if (!missesName && (!waits || hasOwnCause || playedWithoutAds)) return null;
  return {
    verdict: "inconclusive",
    finding: finding(
      "note",
      "needs-ads",
      "The game may be waiting for an ad network, which a check never reaches.",
      "Start play when the ad script fails to load too. Players with an ad blocker need the same.",
      { picture: session?.picture, details: scripts.map(({ url }) => url) },
    ),
  };
}
