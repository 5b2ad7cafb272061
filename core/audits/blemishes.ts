import { footprintOf } from "../changes/footprint";
import type { Evidence } from "../evidence/evidence";
import type { Finding } from "../evidence/report";
import { cannotRestart, describeResource, errorsOf, finding, lostFiles, nameFiles } from "./audit";
import { withStack } from "./stacks";

const ASSET_TYPES = new Set(["image", "media", "stylesheet"]);
const ASSET_FILE =
  /\.(png|jpe?g|gif|webp|svg|avif|mp3|ogg|wav|m4a|aac|webm|mp4|json|xml|tmx|atlas|glb|gltf|obj|bin)$/i;

/** Faults and oddities of a game that can be played. */
export function findBlemishes(evidence: Evidence): Finding[] {
  const lost = lostFiles(evidence);
  const assets = lost.filter(
    ({ type, url, outside }) => !outside && (ASSET_TYPES.has(type) || ASSET_FILE.test(new URL(url).pathname)),
  );
  const others = lost.filter((file) => !assets.includes(file));
  const errors = errorsOf(evidence, evidence.tour?.health.errors);
  const { session } = evidence;
  const { popups } = footprintOf(evidence);
  const findings = [
    assets.length > 0 &&
      finding(
        "warning",
        "missing-asset",
        `${nameFiles(assets)} did not load.`,
        "Upload the missing files, or correct their paths and letter case.",
        {
          picture: session?.picture,
          details: assets.map(describeResource),
        },
      ),
    others.length > 0 &&
      finding(
        "note",
        "failed-request",
        `${nameFiles(others)} did not load, and play did not need it.`,
        "Remove the request, or repair it.",
        {
          details: others.map(describeResource),
        },
      ),
    errors.length > 0 &&
      withStack(
        finding(
          "note",
          "page-error",
          "The page threw errors that did not stop play.",
          "Look at them when you next work on the game.",
          { details: errors.map(({ message }) => message) },
        ),
        errors[0],
      ),
    popups.length > 0 &&
      finding(
        "note",
        "popup",
        "The game opens a window, or leaves its page.",
        "Check that players expect it. Playproof did not follow it.",
        {
          details: popups,
        },
      ),
    evidence.flood !== undefined &&
      finding(
        "note",
        "flood",
        "The game logs so much that its console was muted.",
        "Take the debugging output out.",
      ),
    Boolean(evidence.writes?.spared.length) &&
      finding(
        "note",
        "writes-withheld",
        session?.awaited
          ? "Play stopped to wait for the game's server, which was not sent what simulated play did."
          : "The game's server was not sent what simulated play did.",
        "Nothing needs fixing. Saving and scoring on the server were not tested.",
        { details: evidence.writes?.spared },
      ),
    cannotRestart(evidence) &&
      !evidence.tour?.reached.includes("restarted") &&
      finding(
        "note",
        "no-restart",
        "The game ended, and no way to start again was found.",
        "Offer a restart, so that players need not reload.",
        {
          picture: session?.picture,
        },
      ),
  ];
  return findings.filter((entry) => entry !== false);
}
