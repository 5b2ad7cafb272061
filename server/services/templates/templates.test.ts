import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { MINUTE } from "@/core/values/time";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { dump } from "@/e2e/access/world";
import { DATABASES, joinAs, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { restAs } from "@/e2e/support/rest";
import { finishedRun, report } from "@/e2e/support/runs";
import { attemptKey } from "../evidence/locations";
import { checkOnce } from "../games/check-once";
import { isUnderWay } from "../monitors/same-check";
import { tick } from "../monitors/tick";
import { claimRun } from "../runs/claim-run";
import { completeRun } from "../runs/end-run";
import { inScope } from "../scope";
import { readShare, readSharedPicture } from "../shares/read-share";
import { listVersions } from "./list-versions";
import { stepsOfRun, variablesOfRun } from "./template-of-run";

const pressing = (key: string) => `# Kept\nsteps:\n  - press: ${key}\n`;
const SIGN_IN = `variables: { ROOM: one }\nsteps:\n  - type: "\${WHO} \${WORD} \${ROOM}"\n`;

describe.each(DATABASES)("templates, on %s", (database) => {
  const platform = platformOn(database);

  async function gameWith(source: string) {
    const member: Member = await newMember(platform);
    const { api, workspace, scope } = member;
    const { gameId } = await finishedRun(member, "playable");
    const { id: templateId, projectId } = await api.templates.create({ workspace, name: "Way in", source });
    const choose = (id: string | null = templateId) =>
      api.catalogue.setTemplate({ workspace, gameIds: [gameId], templateId: id });
    const nextRun = async () => (await claimRun(scope, (await checkOnce(scope, { gameId })).runId))!;
    const set = (owner: any, name: string, value: string, secret = false) =>
      api.variables.set({ workspace, owner, name, value, secret });
    const input = { workspace, templateId };
    return { ...member, member, gameId, projectId, input, choose, nextRun, set, warning: await choose() };
  }

  test("versions have an author, a note and a diff, and a rollback is a new one", async () => {
    const { api, input, member, scope } = await gameWith(pressing("A"));
    const other = await joinAs(member, "member");
    await other.api.templates.save({ ...input, baseVersion: 1, source: pressing("B"), note: "Renamed" });
    const same = `\uFEFF${pressing("B").replaceAll("\n", "\r\n")}`;
    expect((await api.templates.save({ ...input, baseVersion: 2, source: same })).version).toBe(2);
    const back = await api.templates.rollBack({ ...input, version: 1, baseVersion: 2 });
    expect(back).toMatchObject({ version: 3, source: pressing("A"), gameCount: 1 });

    const { items, nextCursor } = await listVersions(scope, input.templateId, { limit: 2 });
    expect(items).toMatchObject([
      { version: 3, note: "Rolled back to version 1", author: scope.actor!.name },
      {
        note: "Renamed",
        author: other.scope.actor!.name,
        diff: ["@@ -1,3 +1,3 @@", " # Kept", " steps:", "-  - press: A", "+  - press: B"],
      },
    ]);
    expect(await api.templates.versions({ ...input, cursor: nextCursor })).toMatchObject({
      items: [{ version: 1 }],
      nextCursor: null,
    });
  });

  test("of two saves of one version, one is refused, and so is a text with errors", async () => {
    const { api, input } = await gameWith(pressing("A"));
    const save = (source: string) => api.templates.save({ ...input, baseVersion: 1, source });
    await expect(save("steps:\n  - sumbit\n")).rejects.toThrow(/line 2: .*Did you mean "submit"/);
    await expect(save(`${pressing("A")}# \0`)).rejects.toThrow("cannot be stored");
    const both = await Promise.allSettled([save(pressing("B")), save(pressing("C"))]);
    expect(both.map((result: any) => result.reason?.code ?? "saved").sort()).toEqual(["CONFLICT", "saved"]);
    expect((await api.templates.get(input)).version).toBe(2);
  });

  test("a run keeps its version, and a template goes only when no game uses it", async () => {
    const { api, input, scope, nextRun, choose } = await gameWith(pressing("A"));
    const first = await nextRun();
    await api.templates.save({ ...input, baseVersion: 1, source: pressing("B") });
    expect((await stepsOfRun(scope, first)).template?.steps).toEqual([{ op: "press", key: "A" }]);
    expect((await stepsOfRun(scope, await nextRun())).template?.steps).toEqual([{ op: "press", key: "B" }]);

    await expect(api.templates.delete(input)).rejects.toThrow("Games still use this template");
    await choose(null);
    await api.templates.delete(input);
    await expect(stepsOfRun(scope, first)).rejects.toThrow("was deleted");
    expect(await stepsOfRun(scope, await nextRun())).toEqual({});
  });

  test("a scheduled run, and the run that confirms its failure, follow the template", async () => {
    const { api, member, input, workspace, scope, projectId } = await gameWith(pressing("A"));
    const rest = await restAs(member);
    await rest("POST /schedules", {
      name: "Hourly",
      cadence: { everyMinutes: 60 },
      covers: { by: "project", projectId },
    });
    await tick(scope, Date.now() + 61 * MINUTE);
    const [scheduled] = (await api.runs.list({ workspace })).runs;
    await completeRun(scope, (await claimRun(scope, scheduled!.id))!, report("broken"));
    const made = await inScope(scope, (tx) => tx.select().from(runs).orderBy(runs.createdAt).offset(1));
    const followed = { templateId: input.templateId, templateVersion: 1, projectSecrets: true };
    expect(made).toMatchObject([
      { trigger: "schedule", ...followed },
      { trigger: "confirmation", ...followed },
    ]);
  });

  test("a missing value is warned of, a game's own wins, and a secret is never shown", async () => {
    const { api, member, workspace, scope, gameId, projectId, warning, set, nextRun } =
      await gameWith(SIGN_IN);
    expect(warning).toEqual({ missing: ["WHO", "WORD"], gamesLacking: 1 });
    await set({ projectId }, "WHO", "everyone");
    const run = await nextRun();
    await expect(stepsOfRun(scope, run)).rejects.toThrow("needs a value for WORD. Set it under Variables");

    await set({ projectId }, "WORD", "open sesame", true);
    await set({ gameId }, "WHO", "ana");
    const variables = { values: { WHO: "ana", WORD: "open sesame" }, secret: ["WORD"] };
    expect((await stepsOfRun(scope, run)).variables).toEqual(variables);
    expect(await variablesOfRun(scope, run)).toEqual(variables);
    expect(await api.variables.list({ workspace, owner: { projectId } })).toEqual([
      { name: "WHO", value: "everyone" },
      { name: "WORD", value: null },
    ]);
    expect((await dump(member)).join()).not.toContain("sesame");
  });

  test("no secret follows a game to another origin", async () => {
    const { api, workspace, scope, gameId, projectId, set, nextRun, choose } = await gameWith(SIGN_IN);
    await set({ projectId }, "WORD", "shared", true);
    await set({ gameId }, "WHO", "own", true);
    await set({ gameId }, "ROOM", "two");
    const moveTo = async (url: string) => {
      await api.games.update({ workspace, gameId, url, settings: {} });
      return nextRun();
    };
    const valuesOf = async (run: any) => (await variablesOfRun(scope, run))?.values;
    const before = await moveTo("https://games.example/v2/");
    expect(await valuesOf(before)).toEqual({ WORD: "shared", WHO: "own", ROOM: "two" });

    const moved = await moveTo("https://other.example/");
    expect(await valuesOf(moved)).toEqual({ ROOM: "two" });
    await expect(stepsOfRun(scope, moved)).rejects.toThrow("moved to another origin");
    expect(await api.templates.ofGame({ workspace, gameId })).toMatchObject({
      secretsWithheld: true,
      missing: ["WHO", "WORD"],
    });

    await choose();
    await set({ gameId }, "WHO", "new", true);
    expect(await valuesOf(await nextRun())).toEqual({ WORD: "shared", WHO: "new", ROOM: "two" });
    expect(await valuesOf(before)).not.toHaveProperty("WHO");
  });

  test("a trial runs an unsaved text, and neither changes the game's status nor holds up its checks", async () => {
    const { api, input, workspace, scope, gameId } = await gameWith(pressing("A"));
    const { runId } = await api.templates.try({ ...input, gameId, source: pressing("B") });
    const run = (await claimRun(scope, runId))!;
    expect((await stepsOfRun(scope, run)).template?.steps).toEqual([{ op: "press", key: "B" }]);
    const busy = isUnderWay({ gameId: sql`${gameId}::uuid`, device: "desktop" });
    expect(await inScope(scope, (tx) => tx.$count(games, busy))).toBe(0);
    await completeRun(scope, run, report("broken"));
    expect(await api.games.get({ workspace, gameId })).toMatchObject({
      status: "playable",
      history: [{ verdict: "playable" }],
    });
  });

  test("a shared report has its steps' pictures, and not their addresses", async () => {
    const { api, workspace, scope, nextRun } = await gameWith(pressing("A"));
    const run = await nextRun();
    const step = {
      index: 0,
      op: "goto",
      status: "passed",
      description: "Open /preview-key",
      attempts: 1,
      durationMs: 1,
      before: "frames/8.webp",
      after: null,
      failure: null,
    } as const;
    const film = [
      { path: "frames/9.webp", label: step.description, phase: "discovery" as const, elapsedMs: 1 },
    ];
    await completeRun(scope, run, { ...report("playable"), steps: [step], film });
    await platform.store.write(`${attemptKey(run)}/frames/8.webp`, Buffer.from("before"));
    const token = (await api.shares.create({ workspace, runId: run.id })).link.split("/").at(-1)!;
    expect((await readShare(platform, token)).report.steps).toEqual([
      { ...step, description: "Open a page" },
    ]);
    expect(JSON.stringify(await readShare(platform, token))).not.toContain("preview-key");
    expect(Buffer.from(await readSharedPicture(platform, token, step.before)).toString()).toBe("before");
  });
});
