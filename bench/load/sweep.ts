import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createTRPCClient, httpLink } from "@trpc/client";
import { withCleanUps } from "@/bench/clean-ups";
import { table } from "@/bench/figures";
import type { Game } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import { HOUR } from "@/core/values/time";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { newMember } from "@/e2e/support/members";
import { freePort } from "@/e2e/support/ports";
import { launch } from "@/e2e/support/server";
import type { AppRouter } from "@/server/api/router";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import type { Platform } from "@/server/platform/platform";
import { createGame } from "@/server/services/games/create-game";
import { checksOf, queueChecks } from "@/server/services/runs/start-run";
import { inScope } from "@/server/services/scope";
import { STAY_HOME } from "./costs";
import { peakBytesOf } from "./processes";

const SCHEDULED_CHECKS = 120;

function withServers<T>([game, ...rest]: Game[], use: (urls: string[]) => Promise<T>): Promise<T> {
  if (!game) return use([]);
  return withGameServer(game, { inject: STAY_HOME }, ({ url }) =>
    withServers(rest, (urls) => use([url, ...urls])),
  );
}

/** One `playproof serve` on the built-in database, with two browsers: a round of first checks, and then scheduled ones. */
export function sweep(corpus: Game[]): Promise<string> {
  return withServers(corpus, (urls) =>
    withCleanUps(async (defer) => {
      const dataDir = mkdtempSync(join(tmpdir(), "playproof-sweep-"));
      defer(() => rmSync(dataDir, { recursive: true, force: true }));
      const settings = {
        PORT: String(await freePort()),
        PLAYPROOF_DATA_DIR: dataDir,
        PLAYPROOF_CONCURRENCY: "2",
        PLAYPROOF_ALLOW_PRIVATE: "127.0.0.1",
      };
      // The built-in database has one process at a time, so it is written while the server is stopped.
      const stopped = async <T>(work: (platform: Platform) => Promise<T>): Promise<T> => {
        const platform = await openPlatform(loadConfig(settings));
        return work(platform).finally(() => platform.close());
      };
      const peakWhile = async (work: () => Promise<unknown>): Promise<string> => {
        const server = launch("serve", settings);
        try {
          await server.ready;
          await work();
          return (peakBytesOf(server.pid) / 1e6).toFixed(0);
        } finally {
          await server.stop();
        }
      };
      const rows = [
        ["The first start, which makes the database", "", "", "", await peakWhile(async () => undefined)],
      ];
      const { scope, workspace, cookie } = await stopped(async (platform) => {
        const member = await newMember(platform);
        for (const url of urls) await createGame(member.scope, url, {});
        return member;
      });
      const origin = `http://localhost:${settings.PORT}`;
      const api = createTRPCClient<AppRouter>({
        links: [httpLink({ url: `${origin}/api/trpc`, headers: { cookie } })],
      });
      const drained = async (): Promise<void> => {
        await (await fetch(`${origin}/${workspace}`, { headers: { cookie } })).text();
        for (let left = 1; left > 0; await setTimeout(2000)) {
          const { waiting, running } = await api.dashboard.activity.query({ workspace });
          left = waiting + running;
        }
      };

      for (const [name, turns] of [
        ["First checks", 1],
        ["Scheduled checks", Math.ceil(SCHEDULED_CHECKS / urls.length)],
      ] as const) {
        const ids = await stopped((platform) =>
          inScope({ ...scope, platform }, async (tx) => {
            const round = checksOf(await tx.select().from(games));
            return queueChecks({ ...scope, platform }, tx, Array(turns).fill(round).flat(), "schedule");
          }),
        );
        const peak = await peakWhile(drained);
        const { id, startedAt, finishedAt, fullRunId } = runs;
        const all = await stopped((platform) =>
          inScope({ ...scope, platform }, (tx) =>
            tx.select({ id, startedAt, finishedAt, fullRunId }).from(runs),
          ),
        );
        const made = all.filter((run) => ids.includes(run.id));
        const times = made.flatMap((run) =>
          [run.startedAt, run.finishedAt].map((time) => Date.parse(time ?? "")),
        );
        const anHour = (HOUR * made.length) / (Math.max(...times) - Math.min(...times));
        rows.push([
          name,
          ...[made.length, made.filter((run) => run.fullRunId).length, Math.round(anHour)].map(String),
          peak,
        ]);
        console.error(rows.at(-1)?.join("\t"));
      }
      return table(
        ["On the built-in database", "Runs", "Short proofs", "An hour", "The server's peak MB"],
        rows,
      );
    }),
  );
}
