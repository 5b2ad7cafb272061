import { isIP } from "node:net";
import type { HostSetting } from "@/core/hosts/profile";
import { parseTargetUrl } from "@/core/network/target-url";
import { MAX_ADDRESS_LENGTH } from "@/core/workspace/limits";
import type { Config } from "@/server/platform/config";
import { addressPolicy, canonicalHost } from "@/server/platform/egress/address-policy";
import { portOf } from "@/server/platform/egress/request";
import { SAMPLE_NAMES, type SampleName } from "@/server/platform/samples";
import { orBadRequest, Refusal } from "../refusal";

export function sampleTarget(name: SampleName): string {
  return `sample:${name}`;
}

/** The bundled game that a target names, if it names one. */
export function sampleOf(target: string): SampleName | undefined {
  return SAMPLE_NAMES.find((name) => sampleTarget(name) === target);
}

export const UPLOAD_PREFIX = "upload:";

export function isUpload(target: string): boolean {
  return target.startsWith(UPLOAD_PREFIX);
}

/** A game whose only uploads are candidates has nothing of its own to check. */
export function lacksBuild({ target, buildId }: { target: string; buildId: string | null }): boolean {
  return isUpload(target) && !buildId;
}

/** Undefined for a bundled or uploaded game. */
export function originOf(target: string): string | undefined {
  return /^https?:/.test(target) ? new URL(target).origin : undefined;
}

/** An address has its real host. */
export function refuseHostForAddress(target: string, host: HostSetting | null | undefined): void {
  if (host && originOf(target)) {
    throw new Refusal(
      "BAD_REQUEST",
      "A host profile is for an uploaded build, and this game has an address.",
    );
  }
}

/** The target for an address that someone typed. */
export function addressTarget(config: Config, text: string): string {
  const url = orBadRequest(() => parseTargetUrl(text, MAX_ADDRESS_LENGTH));
  if (isPlainlyRefused(config, url)) {
    throw new Refusal(
      "BAD_REQUEST",
      `${url.host} is a private address. To check games there, start Playproof with PLAYPROOF_ALLOW_PRIVATE=${url.host}.`,
    );
  }
  return url.href;
}

/** Spares a run that could only be refused. The boundary is the egress proxy, which also resolves names. */
function isPlainlyRefused(config: Config, url: URL): boolean {
  const hostname = canonicalHost(url.hostname);
  if (hostname !== "localhost" && !isIP(hostname)) return false;
  const addresses = hostname === "localhost" ? ["127.0.0.1", "::1"] : [hostname];
  const port = portOf(url);
  const allows = addressPolicy(config.allowPrivate);
  return !addresses.some((address) => allows({ hostname, port, address }));
}

/** A first name for a game: the last telling part of its path, or else its host. */
export function nameFor(target: string): string {
  const sample = sampleOf(target);
  if (sample) return `Sample game (${sample})`;
  const url = new URL(target);
  const parts = url.pathname.split("/").map((part) => part.replace(/\.(html?|php)$/i, ""));
  const last = parts.findLast(
    (part) => /^[\w-]{1,80}$/.test(part) && !/^(index|play|game|dist|build)$/i.test(part),
  );
  const words = last?.replace(/[-_]+/g, " ").trim();
  return words ? words.charAt(0).toUpperCase() + words.slice(1) : url.host.slice(0, 80);
}
