import { isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { addressPolicy } from "./egress/address-policy";

export interface Config {
  port: number;
  host: string;
  /** Absolute. */
  dataDir: string;
  /** The origin that people open, with no trailing slash. */
  publicUrl: string;
  databaseUrl: string | undefined;
  /** Private hosts, host:port pairs and ranges that checks may reach. */
  allowPrivate: string[];
  /** How many checks this process plays at once. */
  concurrency: number;
  /** The least time between two `in_progress` events of one run. */
  progressIntervalMs: number;
  trustProxy: boolean;
  logLevel: (typeof LOG_LEVELS)[number];
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number(rule).int(rule).min(min, rule).max(max, rule);
}

function isOrigin(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
}

function isAllowList(entries: string[]): boolean {
  try {
    addressPolicy(entries);
    return true;
  } catch {
    return false;
  }
}

const settings = z.object({
  PORT: wholeNumber(1, 65535).default(3000),
  HOST: z
    .string()
    .refine(
      (host) => isIPv6(host) || /^[\w.-]+$/.test(host),
      "must be an address to listen on, such as 127.0.0.1 or 0.0.0.0",
    )
    .default("127.0.0.1"),
  PLAYPROOF_DATA_DIR: z.string().default(".playproof"),
  PLAYPROOF_URL: z
    .string()
    .refine(isOrigin, "must be an address with no path, such as https://playproof.example.com")
    .optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\/\S+$/, "must look like postgres://user:password@host:5432/database")
    .optional(),
  PLAYPROOF_ALLOW_PRIVATE: z
    .string()
    .default("")
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .refine(isAllowList, "must list hosts, host:port pairs or ranges, such as localhost:8080,10.0.0.0/8"),
  PLAYPROOF_CONCURRENCY: wholeNumber(1, 64).default(
    Math.min(4, Math.max(1, Math.floor(availableParallelism() / 2))),
  ),
  PLAYPROOF_PROGRESS_INTERVAL_MS: wholeNumber(0, 60_000).default(5000),
  PLAYPROOF_TRUST_PROXY: z.stringbool("must be true or false").default(false),
  PLAYPROOF_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
});

/** Reads the settings. Throws one error that names every bad one, without repeating its value. */
export function loadConfig(env: Record<string, string | undefined> = process.env): Config {
  // Compose files and CI systems pass an unset variable as an empty one.
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = settings.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const faults = new Set(parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`));
    throw new Error([...faults].join("\n"));
  }
  const values = parsed.data;
  return {
    port: values.PORT,
    host: values.HOST,
    dataDir: resolve(values.PLAYPROOF_DATA_DIR),
    publicUrl: new URL(values.PLAYPROOF_URL ?? listeningUrl(values.HOST, values.PORT)).origin,
    databaseUrl: values.DATABASE_URL,
    allowPrivate: values.PLAYPROOF_ALLOW_PRIVATE,
    concurrency: values.PLAYPROOF_CONCURRENCY,
    progressIntervalMs: values.PLAYPROOF_PROGRESS_INTERVAL_MS,
    trustProxy: values.PLAYPROOF_TRUST_PROXY,
    logLevel: values.PLAYPROOF_LOG_LEVEL,
  };
}

function listeningUrl(host: string, port: number): string {
  if (["127.0.0.1", "0.0.0.0", "::", "::1"].includes(host)) return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
