/** Download speed in bytes a second, and added delay, as in Chrome's developer tools. */
export const NETWORKS = {
  "fast-4g": { bytesPerSecond: 1_012_500, latencyMs: 165 },
  "slow-4g": { bytesPerSecond: 180_000, latencyMs: 562 },
  "3g": { bytesPerSecond: 50_000, latencyMs: 2000 },
} as const;
export type NetworkName = keyof typeof NETWORKS;

/** Sent to the game's own origin, and to no other. */
export interface Credentials {
  headers?: Record<string, string>;
  cookies?: Record<string, string>;
  basicAuth?: { username: string; password: string };
}

/** Who the game's visitor is, and how they are connected. */
export interface Visit extends Credentials {
  /** A BCP 47 tag, such as `ja-JP`. */
  locale?: string;
  /** Slows the load that is measured. */
  network?: NetworkName;
}
