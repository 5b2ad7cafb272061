import { z } from "zod";
import type { Condition } from "../checks/conditions";
import type { Resource } from "../evidence/evidence";
import { sdkAt } from "../network/ad-sdks";

const headerValue = z
  .string()
  .max(4000)
  .regex(/^[\t -~]*$/, "must be one line of plain text");

/** How a host serves a build. */
export const HOST_PROFILE = z.strictObject({
  name: z.string().max(80).default("your host"),
  /** `{upload}` stands for a number that is new with each upload. */
  path: z
    .string()
    .regex(/^\/((?!\.)([\w.~-]|\{upload\})+\/)*$/, "must begin and end with /, such as /games/mine/")
    .default("/"),
  /** With this, the game is in an iframe on another site. Each value is that attribute's text. */
  frame: z.strictObject({ sandbox: headerValue.optional(), allow: headerValue.optional() }).optional(),
  /** Players get it over HTTPS, so the browser refuses `http:` scripts and `ws:` sockets. */
  https: z.boolean().default(true),
  /** It sends COOP and COEP, which `SharedArrayBuffer` needs. */
  isolated: z.boolean().default(false),
  /** Which files that are compressed already get a `Content-Encoding`. */
  encodings: z.enum(["none", "unity", "by-content"]).default("none"),
  /** Content types by extension, where they are not the usual ones. */
  types: z.record(z.string().regex(/^\w+$/), headerValue).default({}),
  headers: z.record(z.string().regex(/^[\w-]+$/), headerValue).default({}),
  /** The status for a file that is not there. With 200, the answer is the first page. */
  missing: z.literal([200, 403, 404], "must be 200, 403 or 404, with no quotes").default(404),
  /** Unless this is false, a folder's address gives its `index.html`. No default, as stored profiles lack it. */
  indexes: z.boolean().optional(),
  /** If this is false, the game's requests to other sites are blocked. No default, as stored profiles lack it. */
  outside: z.boolean().optional(),
  /** It leaves out what Jekyll does, unless the build has a `.nojekyll` file. */
  jekyll: z.boolean().default(false),
});

export type HostProfile = z.output<typeof HOST_PROFILE>;

export const HOST_NAMES = [
  "itch",
  "github-pages",
  "github-pages-actions",
  "static",
  "strict-embed",
  "portal",
  "poki",
] as const;
export type HostName = (typeof HOST_NAMES)[number];

const GITHUB_PAGES = { path: "/project/", headers: { "access-control-allow-origin": "*" } };
const PORTAL = {
  path: "/games/{upload}/",
  frame: { allow: "autoplay; fullscreen; gamepad; gyroscope; accelerometer; clipboard-write" },
  encodings: "unity",
} as const;

const PROFILES: Record<HostName, z.input<typeof HOST_PROFILE>> = {
  // https://itch.io/docs/creators/html5, under "Common Pitfalls" and "Compression".
  itch: {
    name: "itch.io",
    path: "/html/{upload}/",
    frame: {
      allow:
        "autoplay; fullscreen *; geolocation; microphone; camera; midi; monetization; xr-spatial-tracking; gamepad; gyroscope; accelerometer; xr; cross-origin-isolated; web-share",
    },
    encodings: "by-content",
    missing: 403,
    indexes: false,
  },
  "github-pages": { name: "GitHub Pages", ...GITHUB_PAGES, jekyll: true },
  // Jekyll runs only on a site that is published from a branch.
  "github-pages-actions": { name: "GitHub Pages with Actions", ...GITHUB_PAGES },
  static: { name: "a plain static server", https: false },
  "strict-embed": {
    name: "a strict embed",
    path: "/embed/game/",
    frame: { sandbox: "allow-scripts allow-same-origin", allow: "gamepad 'none'; fullscreen 'none'" },
    headers: {
      "content-security-policy":
        "default-src 'self' data: blob:; script-src 'self' 'nonce-host' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'",
      "x-content-type-options": "nosniff",
    },
  },
  portal: { name: "a game portal", ...PORTAL },
  // https://sdk.poki.com/external-resources.html
  poki: { name: "Poki", ...PORTAL, outside: false },
};

export function hostProfile(name: HostName): HostProfile {
  return HOST_PROFILE.parse(PROFILES[name]);
}

/** A built-in profile's name, or the user's own profile. */
export type HostSetting = HostName | HostProfile;

export function profileOf(host: HostSetting | null | undefined): HostProfile | undefined {
  return typeof host === "string" ? hostProfile(host) : (host ?? undefined);
}

/** How a build is served when no host is named: as kindly as can be. */
export const OWN_SERVER = HOST_PROFILE.parse({
  name: "Playproof's own server",
  https: false,
  encodings: "unity",
});

/** A game can lose the keys only to a page around it, so for `refocus` a build gets one if its host has none. */
export function hostUnder(
  condition: Condition | undefined,
  host: HostProfile | undefined,
): HostProfile | undefined {
  return condition === "refocus" && !host?.frame ? { ...(host ?? OWN_SERVER), frame: PORTAL.frame } : host;
}

/** Follows Jekyll's source. GitHub's docs name all of `vendor`, but only Ruby's folders in it are dropped. */
export function jekyllLeavesOut(path: string): boolean {
  return /(^|\/)[_#~]|~(\/|$)|^(node_modules|vendor\/(bundle|cache|gems|ruby))\//.test(path);
}

/** A portal lets its own SDK through, and its own page puts the game's frame on another site. */
export function blocksOutside(
  host: HostProfile | undefined,
  { url, type, outside }: Pick<Resource, "url" | "type" | "outside">,
): boolean {
  return host?.outside === false && outside && type !== "document" && !sdkAt(url);
}

export function deniesPointerLock({ frame }: HostProfile): boolean {
  return frame?.sandbox !== undefined && !frame.sandbox.includes("allow-pointer-lock");
}

/** A host's answer for a missing file says why in this header: `case`, `outside` or `hidden`, then the nearest file. */
export const MISS_HEADER = "x-playproof-miss";
/** Of the host's own page, below the game's frame. */
export const HOST_STRIP_HEIGHT = 24;
/** With this in its address, the host's page gives the frame no size for the first second. */
export const ZERO_SIZE_QUERY = "zero-size";
