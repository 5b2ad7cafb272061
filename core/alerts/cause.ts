import type { Variant } from "../checks/variants";
import type { Finding, Verdict } from "../evidence/report";
import { oneLine } from "../text/text";

/** Why a check failed, in a form that is the same for every game that fails for that reason. */
export interface Cause {
  key: string;
  label: string;
}

interface Failure {
  gameId: string;
  target: string;
  verdict: Verdict;
  condition?: Variant | null;
  furtherTemplateId?: string | null;
  furtherTemplateName?: string | null;
  /** The first finding, which is the verdict's cause. A run that could not be made has none. */
  finding: Finding | undefined;
}

const FILE_LINE = /^(https?:\/\/\S+): (\d{3}|no answer|could not be fetched|answered with a web page)$/;
/** Their details are the errors that the page threw. */
const THROWN = new Set(["script-failed", "crashed", "blank-screen", "cannot-start"]);
const MAX_LABEL = 160;

/** A host, a file or an error where the finding names one. Any other cause is the game's own. */
export function causeOf(failure: Failure): Cause {
  const { key, label } = causeIn(failure);
  // Each further template and each condition has incidents of its own.
  if (failure.furtherTemplateId)
    return {
      key: `${key} with ${failure.furtherTemplateId}`,
      label: `With the template "${failure.furtherTemplateName}": ${label}`,
    };
  return { key: failure.condition ? `${key} under ${failure.condition}` : key, label };
}

function causeIn({ gameId, target, verdict, condition, finding }: Failure): Cause {
  const code = finding?.code ?? "own-failure";
  const label = oneLine(finding?.message ?? "Playproof could not play the game.", MAX_LABEL);
  if (verdict === "inconclusive") return { key: `unchecked ${code}`, label };
  const details = finding?.details ?? [];
  // A host that an ad blocker keeps out is not down.
  const host = condition !== "adblock" && /^https?:/.test(target) ? new URL(target).host : null;
  const shared =
    (host && (lostFileCause(details, host) ?? (code === "unreachable" && pageCause(details, host)))) ||
    (THROWN.has(code) && errorCause(details));
  if (code === "invariant-failed" && details[0]) return invariantCause(gameId, details[0]);
  return shared || { key: `game ${gameId} ${code}`, label };
}

/** Whether a finding is about a template's own steps. */
export function isOfSteps(code = ""): boolean {
  return ["step-failed", "slowdown", "visual-check"].includes(code);
}

/** Whether other games can fail for the same cause. */
export function canBeShared(key: string): boolean {
  return !key.startsWith("game ");
}

/** Each of a game's expressions is a cause of its own. */
function invariantCause(gameId: string, expression: string): Cause {
  const shown = oneLine(expression, MAX_LABEL);
  return { key: `game ${gameId} invariant-failed ${shown}`, label: `${shown} is false during play.` };
}

function hostCause(name: string, status: number): Cause {
  const host = oneLine(name, MAX_LABEL);
  return status >= 400 && status < 500
    ? { key: `host ${host} ${status}`, label: `${host} answers with error ${status}.` }
    : { key: `host ${host}`, label: `${host} is down or failing.` };
}

function pageCause([detail = ""]: string[], host: string): Cause {
  const status = Number(/^HTTP (\d+)/.exec(detail)?.[1]);
  return status < 400
    ? { key: `host ${host} parked`, label: `${host} shows a "not found" page.` }
    : hostCause(host, status);
}

function lostFileCause(details: string[], ownHost: string): Cause | null {
  // Files fail in any order, so the choice among them must not depend on it.
  const lost = details.toSorted().flatMap((line) => {
    const [, address = "", answer = ""] = FILE_LINE.exec(line) ?? [];
    return URL.canParse(address) ? [{ url: new URL(address), answer }] : [];
  });
  const file = lost.find(({ url }) => url.host !== ownHost) ?? lost[0];
  if (!file) return null;
  const { url, answer } = file;
  const status = answer.includes("web page") ? 404 : Number(answer);
  // Games lose different files when one host fails, or when the store behind a CDN is emptied.
  if (url.host !== ownHost || !(status < 500)) return hostCause(url.host, status);
  const name = oneLine(`${url.host}${url.pathname}`, MAX_LABEL);
  return { key: `file ${name}`, label: `${name} is missing.` };
}

function errorCause(details: string[]): Cause | null {
  const thrown = details.find((line) => !FILE_LINE.test(line));
  const error = oneLine(thrown?.trim().split("\n")[0] ?? "", MAX_LABEL);
  // Addresses, ids and line numbers differ from game to game, and from run to run.
  const key = error.replace(/\b[a-z]+:\/\/\S+/g, "URL").replace(/\b[\da-f]{8,}\b|\d+/g, "#");
  return error ? { key: `error ${key}`, label: error } : null;
}
