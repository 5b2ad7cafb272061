import { isIPv6 } from "node:net";
import { resolve } from "node:path";
import type { z } from "zod";
import { type ModelConfig, modelConfig } from "./model/model-config";
import { type LOG_LEVELS, settings } from "./settings";

interface Client {
  clientId: string;
  clientSecret: string;
}

export interface S3Config {
  bucket: string;
  region: string;
  endpoint: string | undefined;
  /** Without them, the SDK finds its own, as from an instance role. */
  credentials: { accessKeyId: string; secretAccessKey: string } | undefined;
}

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
  /** The longest that a run keeps its evidence. Undefined is for ever. */
  retentionDays: number | undefined;
  /** The free space below which no pictures or builds are stored. Undefined goes by the disk's size. */
  diskReserveMiB: number | undefined;
  trustProxy: boolean;
  logLevel: (typeof LOG_LEVELS)[number];
  /** In place of the data folder's, for processes that share a database and no folder. */
  secret: string | undefined;
  signUp: "open" | "closed";
  metricsToken: string | undefined;
  heartbeatUrl: string | undefined;
  mail: { smtpUrl: string; from: string } | undefined;
  github: (Client & { enterpriseUrl: string | undefined }) | undefined;
  oidc: (Client & { issuer: string; name: string }) | undefined;
  /** Each with its token. */
  browserlessUrls: string[];
  /** The name by which the pool's browsers reach this machine. */
  proxyHost: string | undefined;
  s3: S3Config | undefined;
  /** The operator's. */
  model: ModelConfig | undefined;
}

type Environment = Record<string, string | undefined>;

function readSettings(env: Environment): z.infer<typeof settings> {
  // Compose files and CI systems pass an unset variable as an empty one.
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = settings.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const faults = new Set(parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`));
  throw new Error([...faults].join("\n"));
}

/** The model's settings alone, for a check with no server, which a bad PORT must not stop. */
export function loadModelConfig(env: Environment = process.env): ModelConfig | undefined {
  const own = Object.entries(env).filter(([name]) => name.startsWith("PLAYPROOF_MODEL"));
  return modelConfig(readSettings(Object.fromEntries(own)));
}

/** Reads the settings. Throws one error that names every bad one, without repeating its value. */
export function loadConfig(env: Environment = process.env): Config {
  const values = readSettings(env);
  const publicUrl = new URL(values.PLAYPROOF_URL ?? listeningUrl(values.HOST, values.PORT));
  const { SMTP_URL: smtpUrl, OIDC_ISSUER: issuer, S3_BUCKET: bucket } = values;
  const { S3_ACCESS_KEY_ID: accessKeyId, S3_SECRET_ACCESS_KEY: secretAccessKey } = values;
  const github = client(values.GITHUB_CLIENT_ID, values.GITHUB_CLIENT_SECRET);
  const oidc = client(values.OIDC_CLIENT_ID, values.OIDC_CLIENT_SECRET);
  const from = values.PLAYPROOF_MAIL_FROM ?? `Playproof <playproof@${publicUrl.hostname}>`;
  const credentials = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined;
  return {
    port: values.PORT,
    host: values.HOST,
    dataDir: resolve(values.PLAYPROOF_DATA_DIR),
    publicUrl: publicUrl.origin,
    databaseUrl: values.DATABASE_URL,
    allowPrivate: values.PLAYPROOF_ALLOW_PRIVATE,
    concurrency: values.PLAYPROOF_CONCURRENCY,
    progressIntervalMs: values.PLAYPROOF_PROGRESS_INTERVAL_MS,
    retentionDays: values.PLAYPROOF_RETENTION_DAYS,
    diskReserveMiB: values.PLAYPROOF_DISK_RESERVE_MIB,
    trustProxy: values.PLAYPROOF_TRUST_PROXY,
    logLevel: values.PLAYPROOF_LOG_LEVEL,
    secret: values.PLAYPROOF_SECRET,
    signUp: values.PLAYPROOF_SIGN_UP,
    metricsToken: values.PLAYPROOF_METRICS_TOKEN,
    heartbeatUrl: values.PLAYPROOF_HEARTBEAT_URL,
    mail: smtpUrl ? { smtpUrl, from } : undefined,
    github: github && { ...github, enterpriseUrl: values.GITHUB_ENTERPRISE_URL },
    oidc: oidc && issuer ? { ...oidc, issuer, name: values.OIDC_NAME } : undefined,
    browserlessUrls: values.BROWSERLESS_URLS,
    proxyHost: values.PLAYPROOF_PROXY_HOST,
    s3: bucket ? { bucket, region: values.S3_REGION, endpoint: values.S3_ENDPOINT, credentials } : undefined,
    model: modelConfig(values),
  };
}

function client(clientId?: string, clientSecret?: string): Client | undefined {
  return clientId && clientSecret ? { clientId, clientSecret } : undefined;
}

function listeningUrl(host: string, port: number): string {
  if (["127.0.0.1", "0.0.0.0", "::", "::1"].includes(host)) return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
