import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import postgres from "postgres";
import { freePort } from "./ports";

const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65534;

const binaries = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
  ...(process.env.PATH ?? "").split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")) && existsSync(join(folder, "postgres")));

/** In CI the PostgreSQL tests always run, and fail if it is missing. */
export const testsPostgres = binaries !== undefined || process.env.CI === "true";

export const DATABASES = testsPostgres ? ["PGlite", "PostgreSQL"] : ["PGlite"];

/** A real server on loopback. `url` is for an owner who is no superuser, as on a managed service. */
export async function startPostgres(tls?: { key: string; cert: string }) {
  if (!binaries) throw new Error("CI needs PostgreSQL's server programs (initdb, pg_ctl).");
  const folder = await mkdtemp(join(tmpdir(), "playproof-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(binaries, program), ["-D", join(folder, "data"), ...args], {
      ...user,
      cwd: folder,
    });

  const port = await freePort();
  await run("initdb", "--no-sync", "--auth=trust", "--username=admin", "--encoding=UTF8", "--no-locale");
  if (tls) {
    for (const [name, text] of [
      ["server.key", tls.key],
      ["server.crt", tls.cert],
      ["pg_hba.conf", "hostssl all all 127.0.0.1/32 trust"],
    ]) {
      await writeFile(join(folder, "data", name!), text!, { mode: 0o600 });
      if (user) await chown(join(folder, "data", name!), user.uid, user.gid);
    }
  }
  const options = `-c ssl=${tls ? "on" : "off"} -p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off`;
  const start = () => run("pg_ctl", "start", "--wait", "-l", join(folder, "log"), "-o", options);
  await start();
  const admin = postgres(`postgres://admin@127.0.0.1:${port}/postgres`, { max: 1, ssl: tls && "require" });
  await admin`create role keeper login createrole`;
  await admin`create database playproof owner keeper`;
  await admin.end();

  return {
    url: `postgres://keeper@127.0.0.1:${port}/playproof`,
    pid: () => Number.parseInt(readFileSync(join(folder, "data/postmaster.pid"), "utf8"), 10),
    /** Again, after a crash. */
    start,
    async stop() {
      await run("pg_ctl", "stop", "--wait", "--mode=immediate");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
