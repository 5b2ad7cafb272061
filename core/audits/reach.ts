import type { Evidence, UnreachableCause } from "../evidence/evidence";
import type { FindingCode } from "../evidence/finding-codes";
import { saysBotWall, saysNotFound } from "../screen/vocabulary";
import { type Diagnosis, describeResource, finding, unplayed } from "./audit";

const UNREACHABLE: Partial<Record<UnreachableCause, [message: string, fix: string]>> = {
  dns: [
    "The game's host name does not exist.",
    "Check the address, and that the domain and its DNS records are still in place.",
  ],
  tls: [
    "Browsers refuse the site's security certificate.",
    "Renew the certificate, and check that it names this host.",
  ],
  "not-https": [
    "The address starts with https://, and its server does not answer in HTTPS on that port.",
    "Try the address with http://, or turn on HTTPS for that port.",
  ],
  connect: [
    "The game's server does not accept connections.",
    "Check that the server is running and that its port is open.",
  ],
  timeout: ["The game's server did not answer in time.", "Check the server's load and logs."],
  other: [
    "The game's page could not be loaded.",
    "Open the address in a browser, and check the server's redirects and logs.",
  ],
};

const OUT_OF_REACH: Partial<Record<UnreachableCause, [code: FindingCode, message: string, fix: string]>> = {
  offline: [
    "no-network",
    "Playproof's own network is down, so the game could not be reached.",
    "Check this machine's connection and DNS, then run the check again.",
  ],
  refused: [
    "address-refused",
    "The address is private, and this installation does not open private addresses.",
    "Ask the operator to add it to PLAYPROOF_ALLOW_PRIVATE.",
  ],
  download: [
    "no-game",
    "The address is a file to download, not a page.",
    "Use the address of the page that shows the game.",
  ],
};

/** A page this short that says "not found" says nothing else. */
const SHORT_PAGE = 600;

export function shortPageWords({ load }: Evidence): string[] {
  const screen = load?.screen;
  return screen && !screen.hasCanvas && screen.lines.join().length < SHORT_PAGE
    ? [screen.title, ...screen.lines]
    : [];
}

/** A wall that keeps robots out, or asks who is there, says nothing about the game behind it. */
export function auditWall(evidence: Evidence): Diagnosis | null {
  const { load } = evidence;
  if (!load || load.failure || load.screen?.hasCanvas || evidence.session?.search.proved) return null;
  const { status, picture } = load;
  const details = [`HTTP ${status}`];
  if (status === 401 || status === 407) {
    const fix = "Check a copy that needs no sign-in.";
    return {
      verdict: "inconclusive",
      finding: finding("note", "login-wall", "The site asks for a sign-in.", fix, { picture, details }),
    };
  }
  if (status !== 429 && status !== 403 && !shortPageWords(evidence).some(saysBotWall)) return null;
  const message =
    status === 429
      ? "The site is limiting how often Playproof may visit."
      : "The site turned Playproof away, as it does robots.";
  const fix =
    "Allow the user agent that ends in \"Playproof\", or this machine's address, in the site's firewall.";
  return {
    verdict: "inconclusive",
    finding: finding("note", "bot-wall", message, fix, { picture, details }),
  };
}

export function auditUnreachable(evidence: Evidence): Diagnosis | null {
  const { load, session } = evidence;
  if (!load || session?.search.proved) return null;
  const { failure, status, picture, attempts } = load;
  const details = failure ? [failure.detail] : [`HTTP ${status}`];
  const broken = (message: string, fix: string): Diagnosis => ({
    verdict: "broken",
    finding: finding("error", "unreachable", message, fix, { picture, details }),
    observations: attempts + (session?.loads ?? 0),
    confirmedBy: "done",
  });
  if (failure) {
    const ours = OUT_OF_REACH[failure.cause];
    const theirs = UNREACHABLE[failure.cause];
    if (ours) return { verdict: "inconclusive", finding: finding("note", ...ours, { details }) };
    return theirs ? broken(...theirs) : null;
  }
  if (load.screen?.hasCanvas) return null;
  if (status !== null && status >= 400) {
    return status >= 500
      ? broken(`The game's server fails with error ${status}.`, "Check the server's logs.")
      : broken(
          `The game's page is not there (error ${status}).`,
          "Check the address, and that the latest upload went to it.",
        );
  }
  return session?.route.steps.length === 0 && shortPageWords(evidence).some(saysNotFound)
    ? broken(
        'The address shows a parked or "not found" page in place of the game.',
        "Check the address, the hosting account and the domain.",
      )
    : null;
}

const MEDIA_HOST = /youtube|youtu\.be|vimeo|twitch|disqus|facebook|discord/;

/** A portal's page answers, and the frame that should hold the game does not. */
export function auditLostEmbed(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  const screen = session?.screen;
  if (!session || !screen || screen.hasCanvas) return null;
  const lost = evidence.resources.find(
    ({ url, type, state, status }) =>
      type === "document" &&
      state === "failed" &&
      screen.embeds.includes(url) &&
      !MEDIA_HOST.test(new URL(url).hostname) &&
      ![401, 403, 407, 429].includes(status ?? 0),
  );
  if (!lost) return null;
  return {
    verdict: "broken",
    finding: finding(
      "error",
      "unreachable",
      "The page loads, but the game that it embeds does not.",
      "Check the frame's address, and that the game is still hosted there.",
      { picture: session.picture, details: [describeResource(lost)] },
    ),
    observations: session.loads + 1,
    confirmedBy: "no-play",
  };
}
