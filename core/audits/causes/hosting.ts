import { BROWSER_SAYS } from "../../evidence/browser-wording";
import type { Evidence, Resource } from "../../evidence/evidence";
import { isMixedContent } from "../../hosts/mixed-content";
import { blocksOutside, MISS_HEADER } from "../../hosts/profile";
import { isShunned } from "../../network/trackers";
import {
  describeResource,
  errorsOf,
  fileName,
  isBlank,
  isIncidental,
  lostFiles,
  lostPictures,
  nameFiles,
} from "../audit";
import { type CauseFinder, complaints, shown, thrown } from "./cause";

/** Files that the host did not find for this reason. */
export function misplaced(evidence: Evidence, reason: "case" | "outside" | "hidden"): Resource[] {
  return lostFiles(evidence).filter(({ headers }) => headers[MISS_HEADER]?.split(" ")[0] === reason);
}

/** A lost picture or sound seldom is why a game cannot be played, unless the symptom says so. */
function isCode({ type }: Resource): boolean {
  return !/^(image|media|stylesheet)$/.test(type);
}

/** Any server can send the header, so it may not be well encoded. This reader, unlike `decodeURIComponent`, never throws. */
function spellingInBuild({ headers }: Resource): string {
  return new URLSearchParams(`path=${headers[MISS_HEADER]?.split(" ")[1] ?? ""}`).get("path") ?? "";
}

const pathCase: CauseFinder = (evidence) => {
  const files = misplaced(evidence, "case");
  if (!files[0]) return null;
  return {
    code: "path-case",
    message: `The page asks for ${fileName(files[0].url)}, and the build has ${spellingInBuild(files[0])}.`,
    fix: "Give the path its file's exact letter case. Windows and macOS forgive this, and hosts do not.",
    details: files.map((file) => `${file.url}: the build has ${spellingInBuild(file)}`),
    explains: files.some(isCode) || evidence.session?.search.proved === false,
    decisive: files.some(({ type }) => type === "script") && errorsOf(evidence).length > 0,
    noticed: true,
  };
};

const lostOnHost: CauseFinder = (evidence) => {
  const [outside, hidden] = [misplaced(evidence, "outside"), misplaced(evidence, "hidden")];
  const files = outside.length > 0 ? outside : hidden;
  if (files.length === 0) return null;
  const host = evidence.circumstances?.host?.name ?? "the host";
  return {
    code: files.some(({ type }) => type === "script") ? "script-failed" : "missing-asset",
    message:
      files === outside
        ? `The page asks for ${nameFiles(files)} at the top of the site, and ${host} puts the game in a folder.`
        : `${nameFiles(files)} is in the build, and ${host} leaves it out, as it does names that begin with "_".`,
    fix:
      files === outside
        ? 'Use relative paths, with no "/" in front. In Vite, set base to "./".'
        : "Add an empty file named .nojekyll at the top of the build. If you deploy with GitHub Actions, which runs no Jekyll, check with the host github-pages-actions.",
    details: files.map(describeResource),
    explains: files.some(isCode) || evidence.session?.search.proved === false,
    decisive: files.some(({ type }) => type === "script") && errorsOf(evidence).length > 0,
    noticed: true,
  };
};

const badEncoding: CauseFinder = (evidence) => {
  const packed = evidence.resources.filter((file) => file.packed);
  const named = [...thrown(evidence, /./), ...complaints(evidence, /./), ...shown(evidence, /./)];
  // A game may unpack its own data, so only a script, or a file that an error speaks of, is blamed.
  const files = packed.filter(
    ({ type, url }) =>
      type === "script" || named.some((text) => text.includes(fileName(url)) || /magic word/.test(text)),
  );
  if (files.length === 0) return null;
  return {
    code: "bad-encoding",
    message: `${nameFiles(files)} is compressed, and the host does not say so.`,
    fix: "Have the host send Content-Encoding for it, or export the build uncompressed. In Unity, turn on Decompression Fallback.",
    details: files.map(({ url }) => url),
    explains: true,
    decisive: true,
  };
};

const badMime: CauseFinder = (evidence) => {
  const pages = lostFiles(evidence).filter(({ state }) => state === "mistyped");
  // A failed streaming compile that has a fallback is caught, and throws nothing.
  const refusals = [
    ...thrown(evidence, BROWSER_SAYS.wasmHasWrongType),
    ...complaints(evidence, BROWSER_SAYS.scriptHasWrongType),
  ];
  const isMissing = evidence.resources.some(({ type, status }) => type === "script" && (status ?? 0) >= 400);
  if (pages.length === 0 && (refusals.length === 0 || isMissing)) return null;
  return {
    code: "bad-mime",
    message: pages[0]
      ? `The host answers ${nameFiles(pages)} with a web page, in place of the script.`
      : "The host sends the game's code with the wrong content type, and the browser refuses it.",
    fix: pages[0]
      ? "Upload the script or correct its path, and keep the host's catch-all page from answering for files."
      : "Have the host send application/wasm for .wasm files, and text/javascript for scripts.",
    details: [...pages.map(describeResource), ...refusals],
    explains: true,
  };
};

const notIsolated: CauseFinder = (evidence) => {
  const words = /SharedArrayBuffer|cross.?origin.?isolat/i;
  const details = [...thrown(evidence, words), ...shown(evidence, words)];
  if (details.length === 0) return null;
  return {
    code: "not-isolated",
    message: "The game needs SharedArrayBuffer, and the host does not isolate the page.",
    fix: "Have the host send Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy, or export without threads. On itch.io, tick SharedArrayBuffer support.",
    details,
    explains: true,
    decisive: true,
  };
};

function isAboutTracker(text: string): boolean {
  return [...text.matchAll(/\w+:\/\/([\w.-]+)/g)].some(([, hostname = ""]) => isShunned(hostname));
}

const mixedContent: CauseFinder = (evidence) => {
  const refused = evidence.resources.filter(
    (file) =>
      isMixedContent(evidence.circumstances, file) && file.type !== "stylesheet" && !isIncidental(file),
  );
  const details = [
    ...refused.map(({ url }) => url),
    ...complaints(evidence, BROWSER_SAYS.insecure),
    ...thrown(evidence, BROWSER_SAYS.insecure),
  ].filter((text) => !isAboutTracker(text) && !/insecure (stylesheet|font|image|favicon)/.test(text));
  if (details.length === 0) return null;
  return {
    code: "mixed-content",
    message: "The game uses http:// or ws://, which a browser refuses on an HTTPS page.",
    fix: "Use https:// and wss:// for every address.",
    details,
    explains: true,
    decisive: thrown(evidence, BROWSER_SAYS.insecure).length > 0,
    noticed: details.some((text) => /ws:\/\/|WebSocket/.test(text)),
  };
};

const outsideBlocked: CauseFinder = (evidence) => {
  const host = evidence.circumstances?.host;
  const files = lostFiles(evidence).filter((file) => blocksOutside(host, file));
  if (!host || files.length === 0) return null;
  return {
    code: "policy-blocked",
    message: `The game asks another site for ${nameFiles(files)}, and ${host.name} blocks that.`,
    fix: "Put those files in the build, or have the host approve the other site.",
    details: files.map(({ url }) => url),
    // A font's style sheet is refused too, and stops nothing.
    explains: files.some(({ type }) => type !== "stylesheet"),
    decisive: files.some(({ type }) => type === "script") && errorsOf(evidence).length > 0,
  };
};

const policyBlocked: CauseFinder = (evidence) => {
  const { byPolicy } = BROWSER_SAYS;
  const details = [...thrown(evidence, byPolicy), ...complaints(evidence, byPolicy)].filter(
    (text) =>
      !isAboutTracker(text) &&
      !/\b(style|stylesheet|font|image|manifest|report.only|fullscreen|Unrecognized|ignored)\b|favicon/i.test(
        text.split(/directive/)[0] ?? "",
      ),
  );
  if (details.length === 0) return null;
  const feature = /gamepad|pointer lock/i.exec(details.join())?.[0].toLowerCase();
  return {
    code: "policy-blocked",
    message: feature
      ? `The page around the game denies it the ${feature}.`
      : "The host's content security policy blocks some of the game's code.",
    fix: feature
      ? "Ask the host to allow it on the iframe, and have the game do without it when it is denied."
      : "Move inline scripts and handlers into files, serve each script with the game, and use no eval.",
    details,
    explains: true,
    noticed: feature !== undefined,
  };
};

const backendDown: CauseFinder = (evidence) => {
  const { resources, url } = evidence;
  const calls = resources.filter(
    (file) =>
      /^(xhr|fetch|websocket)$/.test(file.type) &&
      file.state === "failed" &&
      (file.status ?? 500) >= 500 &&
      !isIncidental(file) &&
      !/\.(?!php|aspx?|json)\w{2,5}$/.test(new URL(file.url).pathname),
  );
  if (calls.length === 0) return null;
  const ownHosts = [url, ...(evidence.session?.screen?.embeds ?? [])].map(
    (page) => URL.parse(page)?.hostname,
  );
  const own = calls.filter((call) => !call.outside || ownHosts.includes(new URL(call.url).hostname));
  return {
    code: "backend-down",
    message: `The game's server does not answer: ${fileName((own[0] ?? calls[0])?.url ?? url)} fails.`,
    fix: "Bring the server back, and have the game tell players when it cannot reach it.",
    details: calls.map(describeResource),
    explains: evidence.session?.search.proved !== true,
    noticed: own.length > 0,
  };
};

const LOCK =
  /site.?lock|(unauthori[sz]ed|unlicensed|invalid|wrong) (domain|host|site|copy)|(domain|host|site) (is )?not (allowed|authori[sz]ed|licensed|permitted)|not (allowed|authori[sz]ed|licensed|permitted|available) (to (run|be played) )?(on|for) this (domain|host|site|website)|(only (be )?(played|playable|available|runs?|works)|exclusively) (on|at) [\w-]+(\.[\w-]+)+|play (it|this game|the (original|official)( game| version)?) (on|at) [\w-]+(\.[\w-]+)+|stolen (copy|game)/i;

const siteLocked: CauseFinder = (evidence) => {
  const { session } = evidence;
  const { lines = [], beside = [] } = session?.screen ?? {};
  // An invitation may stand on a menu, or beside a game that runs. An alert or an error is never one.
  const isRunning = session && session.loop === "running" && !isBlank(session);
  const credits = session?.search.deadStart ? lines : isRunning ? beside : [];
  const details = [
    ...shown(evidence, LOCK).filter((line) => !credits.includes(line)),
    ...thrown(evidence, LOCK),
  ];
  if (details.length === 0 || session?.search.proved) return null;
  return {
    code: "site-locked",
    message: "The game refuses to run on this site.",
    fix: "Add this host name to the game's site lock, or use a build made for this site.",
    details,
    explains: true,
    decisive: true,
  };
};

const awaitedPictures: CauseFinder = (evidence) => {
  if (!evidence.probes?.awaitsPictures) return null;
  const pictures = lostPictures(evidence);
  return {
    code: "missing-asset",
    message: `Play cannot begin: the game waits for ${nameFiles(pictures)}, which did not load.`,
    fix: "Upload the missing files, or correct their paths and letter case.",
    details: pictures.map(describeResource),
    explains: true,
    decisive: true,
  };
};

/** Each comes before those that it would also bring about. */
export const HOSTING_CAUSES: CauseFinder[] = [
  siteLocked,
  pathCase,
  lostOnHost,
  badEncoding,
  badMime,
  notIsolated,
  mixedContent,
  outsideBlocked,
  policyBlocked,
  backendDown,
  awaitedPictures,
];
