import { readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { judge } from "@/core/audits/judge";
import { channels } from "@/db/schema/alerts";
import { unpack } from "@/e2e/releases/archive";
import { CONTENTS, countRows } from "@/e2e/releases/contents";
import { newDataFolder } from "@/e2e/support/data-folder";
import { newMember, signedIn } from "@/e2e/support/members";
import { signIn } from "@/server/services/accounts/sign-in";
import { authenticateKey } from "@/server/services/api-keys/authenticate-key";
import { readAttemptFile, readGathered } from "@/server/services/evidence/read-evidence";
import { getFigures } from "@/server/services/figures/get-figures";
import { findGame } from "@/server/services/games/find-games";
import { storedSettings } from "@/server/services/model/choose-model";
import { pruningScopes } from "@/server/services/retention/prune-runs";
import { inScope } from "@/server/services/scope";
import { openVariables, variablesFor } from "@/server/services/variables/resolve-variables";
import { loadConfig } from "../config";
import { openPlatform } from "../open-platform";
import { packageRoot } from "../package-root";
import { restoreBackup } from "./restore-backup";

// When this fails, an upgrade would lose someone's data. Mend the code: never the archive.
const folder = join(packageRoot(), "e2e/releases");
const releases = readdirSync(folder).filter((name) => /^\d/.test(name));

describe.each(releases)("what release %s left", (release) => {
  const made = (name: string) => join(folder, release, name);

  test.each(["data folder", "backup"])("its %s opens, and all in it can be read", async (kind) => {
    const dataDir = await newDataFolder(kind === "backup" ? "PGlite" : "none");
    const config = loadConfig({ PLAYPROOF_DATA_DIR: dataDir, PLAYPROOF_LOG_LEVEL: "error" });
    if (kind === "backup") await restoreBackup(config, made("backup.zip"));
    else await unpack(made("data.tar.br"), dataDir);
    const platform = await openPlatform(config);
    onTestFinished(() => platform.close().finally(() => rm(dataDir, { recursive: true })));
    const { runId, key, played, everyTable, twins } = JSON.parse(readFileSync(made("made.json"), "utf8"));

    const user = await signIn(platform, CONTENTS.account, "test");
    const { api, workspace, scope } = await signedIn(platform, user!, "studio");
    expect(await api.games.list({ workspace })).toHaveLength(2);
    const run = await api.runs.get({ workspace, runId });
    expect(run).toMatchObject({
      verdict: "playable",
      prunedAt: null,
      report: { summary: "It is playable." },
    });
    expect(run.events.at(-1)?.message).toBe("Pressed Space");
    expect(await sharp(await readAttemptFile(scope, runId, run.thumbnail!)).metadata()).toMatchObject({
      width: 64,
    });
    const { projectId } = await api.games.get({ workspace, gameId: run.gameId });
    const figures = await getFigures(scope, { range: "7d", projectId }, Date.parse(run.createdAt));
    expect(figures.total.playable).toBe(1);
    expect((await getFigures(scope, { range: "7d" }, Date.parse(run.createdAt))).total).toEqual(
      figures.total,
    );
    const [template] = await api.templates.list({ workspace });
    expect(await api.templates.get({ workspace, templateId: template!.id })).toMatchObject(CONTENTS.template);
    const [variables] = await inScope(scope, async (tx) => {
      const game = await findGame(tx, run.gameId);
      return variablesFor(tx, { projectId: game.projectId, projectSecrets: true }, [game]);
    });
    expect(openVariables(scope, variables!).values).toEqual({ WORD: CONTENTS.variable.value });
    expect(await api.schedules.list({ workspace })).toMatchObject([{ name: "Hourly", gameCount: 2 }]);
    expect((await api.incidents.list({ workspace })).incidents).toMatchObject([
      { kind: "broken", closedAt: null },
    ]);
    const listed = await api.channels.list({ workspace });
    expect(listed.channels).toMatchObject([{ name: "Team", kind: "webhook" }]);
    const [channel] = await inScope(scope, (tx) => tx.select().from(channels));
    expect(platform.vault.open(channel!.sealed)).toContain(CONTENTS.channelAddress);
    expect(await authenticateKey(platform, key)).toMatchObject({
      scope: { actor: { key: { scopes: ["games:read"] } } },
    });
    expect(await api.model.settings({ workspace })).toMatchObject({ source: "own", own: { model: "seer" } });
    expect(platform.vault.open((await inScope(scope, storedSettings)).sealedKey!)).toBe(CONTENTS.modelKey);

    // An upgrade deletes nothing unasked, not even in a workspace that is made after it.
    const newcomer = await newMember(platform);
    expect(await newcomer.api.workspaces.thinning({ workspace: newcomer.workspace })).toEqual({ days: null });
    expect(await pruningScopes(platform)).toEqual([]);

    // The first archive has no more.
    if (!played) return;
    const memberOf = ({ userId, workspace }) => signedIn(platform, { id: userId, email: "" }, workspace);
    // An upgrade may add sums of its own, which the figures above are read from.
    const { group_figures: _, ...rows } = everyTable.rows;
    expect(await countRows(await memberOf(everyTable))).toMatchObject(rows);
    const studio = await memberOf(everyTable);
    const uploaded = (await studio.api.games.list(studio)).find(({ buildId }) => buildId)!;
    expect((await studio.api.builds.list({ ...studio, gameId: uploaded.id })).items).toMatchObject([
      { id: uploaded.buildId, candidate: false, removedAt: null },
    ]);
    if (twins) {
      const { api, workspace } = await memberOf(twins);
      expect((await api.games.list({ workspace })).map(({ target }) => target).sort()).toEqual([
        "https://games.invalid/hop",
        "https://games.invalid/hop/",
      ]);
      expect((await api.projects.list({ workspace })).map(({ name }) => name)).toEqual([
        "My games",
        "Arcade",
        "arcade",
      ]);
    }
    const player = await memberOf(played);
    const real = await player.api.runs.get({ workspace: played.workspace, runId: played.runId });
    expect(real.report).toMatchObject({ verdict: "playable" });
    expect(judge((await readGathered(player.scope, real))!).verdict).toBe("playable");
    expect(real.report!.film.length).toBeGreaterThan(2);
    for (const { path } of real.report!.film)
      expect((await sharp(await readAttemptFile(player.scope, real.id, path)).metadata()).format).toBe(
        "webp",
      );
  });
});
