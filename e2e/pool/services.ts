import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { findBrowser } from "@/server/platform/browser/find";
import { descendantsOf } from "../processes";
import { freePort } from "../support/ports";

/** Where `.ci/install-services` puts them. */
const FOLDER = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "playproof-test-services");
const STARTING_MS = 120_000;

export const SERVICE_PROGRAMS = join(FOLDER, "conda/bin");
export const hasServices = existsSync(join(FOLDER, "installed")) || process.env.CI === "true";

/** The stock entry point needs every browser installed, and looks for Chromium where Playwright would put it. */
const START_BROWSERLESS = `
  import { mkdirSync, symlinkSync } from "node:fs";
  import { dirname } from "node:path";
  import { chromium } from "playwright-core";
  mkdirSync(dirname(chromium.executablePath()), { recursive: true });
  symlinkSync(process.env.REAL_CHROME, chromium.executablePath());
  const { Browserless, BrowserlessRoutes } = await import("@browserless.io/browserless");
  const server = new Browserless();
  server.disableRoutes(...Object.values(BrowserlessRoutes).filter((name) => /^(Chrome|Edge|Firefox|WebKit)/i.test(name)));
  await server.start();
`;

/** Not `vi.waitFor`: the benchmarks start these too, outside Vitest. */
async function untilItAnswers(ask: () => Promise<unknown>) {
  for (const deadline = Date.now() + STARTING_MS; ; await sleep(200)) {
    try {
      return await ask();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function service(
  program: string,
  make: (scratch: string) => Promise<{ args: string[]; env?: object }>,
) {
  const scratch = await mkdtemp(join(tmpdir(), "playproof-service-"));
  const { args, env } = await make(scratch);
  const child = spawn(join(SERVICE_PROGRAMS, program), args, {
    cwd: FOLDER,
    env: { NODE_ENV: process.env.NODE_ENV, PATH: process.env.PATH, HOME: scratch, TMPDIR: scratch, ...env },
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  /** As a machine's failure would: with no warning, and its browsers too. */
  const kill = async () => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    for (const { pid } of [{ pid: child.pid! }, ...descendantsOf(child.pid!)]) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {}
    }
    await exited;
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
  return { pid: child.pid!, kill };
}

export async function startBrowserless({ concurrent = 2, port = 0 } = {}) {
  port ||= await freePort();
  const token = `secret-token-${port}`;
  const { pid, kill } = await service("node", async (scratch) => ({
    args: ["--input-type=module", "--eval", START_BROWSERLESS],
    env: {
      REAL_CHROME: await findBrowser(),
      PLAYWRIGHT_BROWSERS_PATH: scratch,
      HOST: "127.0.0.1",
      PORT: port,
      TOKEN: token,
      CONCURRENT: concurrent,
      QUEUED: 0,
    },
  }));
  const name = `127.0.0.1:${port}`;
  const running = async () =>
    (await (await fetch(`http://${name}/pressure?token=${token}`)).json()).pressure.running;
  await untilItAnswers(running);
  return { pid, port, name, token, url: `ws://${name}?token=${token}`, running, kill };
}

export async function startS3() {
  const credentials = { accessKeyId: "playproof", secretAccessKey: "not-a-real-secret" };
  const ports: Record<string, number> = {};
  for (const part of ["master", "volume", "filer", "s3"]) {
    ports[`${part}.port`] = await freePort();
    ports[`${part}.port.grpc`] = await freePort();
  }
  const { kill } = await service("weed", async (scratch) => {
    const identity = {
      name: "playproof",
      credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
      actions: ["Admin", "Read", "Write", "List"],
    };
    await writeFile(join(scratch, "s3.json"), JSON.stringify({ identities: [identity] }));
    return {
      args: [
        ...[
          "server",
          "-s3",
          "-ip=127.0.0.1",
          "-ip.bind=127.0.0.1",
          "-master.telemetry=false",
          "-s3.port.iceberg=0",
        ],
        ...[
          `-dir=${scratch}`,
          `-s3.config=${scratch}/s3.json`,
          "-master.volumeSizeLimitMB=64",
          "-volume.max=32",
        ],
        "-volume.minFreeSpace=0",
        ...Object.entries(ports).map(([flag, port]) => `-${flag}=${port}`),
      ],
    };
  });
  const endpoint = `http://127.0.0.1:${ports["s3.port"]}`;
  const client = new S3Client({ endpoint, credentials, region: "us-east-1", forcePathStyle: true });
  await untilItAnswers(() => client.send(new CreateBucketCommand({ Bucket: "evidence" })));
  const env = {
    S3_ENDPOINT: endpoint,
    S3_BUCKET: "evidence",
    S3_ACCESS_KEY_ID: credentials.accessKeyId,
    S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
  return { env, kill };
}
