import { isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { MAX_RETENTION_DAYS } from "@/core/workspace/retention";
import { addressPolicy } from "./egress/address-policy";
import { missingModelSettings, modelVariables } from "./model/model-config";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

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

function address(protocol: RegExp, example: string): z.ZodType<string> {
  return z.url({ protocol, error: `must be an address such as ${example}` });
}

const list = z
  .string()
  .default("")
  .transform((text) => text.split(/[\s,]+/).filter(Boolean));
const webAddress = (example: string): z.ZodType<string | undefined> =>
  address(/^https?$/, example).optional();

/** Settings that mean nothing without one another. */
const TOGETHER = [
  ["GITHUB_CLIENT_ID", "GITHUB_CLIENT_SECRET"],
  ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"],
  ["S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"],
] as const;

const variables = z.object({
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
  PLAYPROOF_ALLOW_PRIVATE: list.refine(
    isAllowList,
    "must list hosts, host:port pairs or ranges, such as localhost:8080,10.0.0.0/8",
  ),
  PLAYPROOF_CONCURRENCY: wholeNumber(1, 64).default(
    Math.min(4, Math.max(1, Math.floor(availableParallelism() / 2))),
  ),
  PLAYPROOF_PROGRESS_INTERVAL_MS: wholeNumber(0, 60_000).default(5000),
  PLAYPROOF_RETENTION_DAYS: wholeNumber(1, MAX_RETENTION_DAYS).optional(),
  PLAYPROOF_DISK_RESERVE_MIB: wholeNumber(0, 2 ** 30).optional(),
  PLAYPROOF_TRUST_PROXY: z.stringbool("must be true or false").default(false),
  PLAYPROOF_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
  PLAYPROOF_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
  PLAYPROOF_SIGN_UP: z.enum(["open", "closed"], "must be open or closed").default("closed"),
  PLAYPROOF_METRICS_TOKEN: z.string().min(16, "must be at least 16 characters long").optional(),
  PLAYPROOF_HEARTBEAT_URL: webAddress("https://status.example.com/ping/123"),
  PLAYPROOF_MAIL_FROM: z.string().includes("@", "must be a mail address").optional(),
  SMTP_URL: address(/^smtps?$/, "smtps://user:password@mail.example.com:465").optional(),
  GITHUB_CLIENT_ID: z.string().optional(),
  GITHUB_CLIENT_SECRET: z.string().optional(),
  GITHUB_ENTERPRISE_URL: webAddress("https://github.example.com"),
  OIDC_ISSUER: webAddress("https://login.example.com"),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().default("single sign-on"),
  BROWSERLESS_URLS: list.refine(
    (urls) => urls.every((url) => /^(ws|http)s?:$/.test(URL.parse(url)?.protocol ?? "")),
    "must list addresses such as ws://browsers:3000?token=SECRET",
  ),
  PLAYPROOF_PROXY_HOST: z
    .string()
    .regex(/^[\w.-]+$/, "must be a host name or an IPv4 address, with no port")
    .optional(),
  S3_BUCKET: z.string().optional(),
  S3_ENDPOINT: webAddress("http://storage:8333"),
  S3_REGION: z.string().default("us-east-1"),
  S3_ACCESS_KEY_ID: z.string().optional(),
  S3_SECRET_ACCESS_KEY: z.string().optional(),
  ...modelVariables.shape,
});

/** The environment's variables, and the rule for each. */
export const settings = variables.superRefine((values, context) => {
  const demand = (name: string, because: string): void =>
    context.addIssue({ code: "custom", path: [name], message: `must be set, since ${because} is` });
  for (const names of TOGETHER) {
    const given = names.find((name) => values[name]);
    for (const name of names) if (given && !values[name]) demand(name, given);
  }
  if (values.S3_ENDPOINT && !values.S3_BUCKET) demand("S3_BUCKET", "S3_ENDPOINT");
  for (const [name, because] of missingModelSettings(values)) demand(name, because);
});
