import { describe, expect, test } from "vitest";
import { variables } from "@/db/schema/templates";
import { newMember } from "@/e2e/support/members";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { finishedRun, report } from "@/e2e/support/runs";
import { uploadWithKey } from "@/e2e/support/uploads";
import { sealNamedSecrets } from "@/server/platform/database/seal-named-secrets";
import { checkOnce } from "../games/check-once";
import { claimRun } from "../runs/claim-run";
import { completeRun } from "../runs/end-run";
import { inScope } from "../scope";
import { stepsOfRun, variablesOfRun } from "../templates/template-of-run";

const source = `steps:\n  - type: "\${API_TOKEN}"\n`;

describe.each(DATABASES)("variables, on %s", (database) => {
  const platform = platformOn(database);

  async function nextRun({ scope }, gameId) {
    const run = (await claimRun(scope, (await checkOnce(scope, { gameId })).runId))!;
    await completeRun(scope, run, report("playable"));
    return run;
  }

  test("a build gets secrets only from a source that someone who may manage them has allowed", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const keyWith = (...scopes) => api.keys.create({ workspace, name: scopes.join(), scopes });
    const [uploader, other] = [await keyWith("builds:write", "runs:write"), await keyWith("builds:write")];
    const first = await uploadWithKey(member, uploader.key, "Hop");
    const { gameId } = first;
    const { projectId } = await api.templates.create({ workspace, name: "Way in", source, gameId });
    await api.variables.set({
      workspace,
      owner: { projectId },
      name: "API_TOKEN",
      value: "sesame",
      secret: true,
    });
    const given = async (previousBuildId?) => {
      const run = await nextRun(member, gameId);
      return stepsOfRun(scope, run, previousBuildId).then(
        (steps) => steps.variables?.values.API_TOKEN,
        (error) => (/nobody has allowed secrets/.test(error.message) ? "withheld" : Promise.reject(error)),
      );
    };

    expect(await given()).toBe("withheld");
    expect((await variablesOfRun(scope, await nextRun(member, gameId)))?.values).toEqual({});
    await api.variables.trustBuild({ workspace, buildId: first.id });
    expect(await given()).toBe("sesame");
    await uploadWithKey(member, uploader.key, "Hop");
    expect(await given()).toBe("sesame");

    const stranger = await uploadWithKey(member, other.key, "Hop");
    expect(await given()).toBe("withheld");
    expect(await api.variables.buildTrust({ workspace, gameId })).toMatchObject({
      untrusted: { buildId: stranger.id, keyName: "builds:write" },
      keys: [{ id: uploader.id }],
    });
    await uploadWithKey(member, (await keyWith("builds:write", "templates:write")).key, "Hop");
    expect([await given(), await given(stranger.id)]).toEqual(["sesame", "withheld"]);

    await uploadWithKey(member, uploader.key, "Hop");
    await api.variables.distrustKey({ workspace, gameId, keyId: uploader.id });
    expect(await given()).toBe("withheld");
  });

  test("a variable with a secret's name is one, also if an earlier release stored it in clear", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const { gameId } = await finishedRun(member, "playable");
    await api.templates.create({ workspace, name: "Way in", source, gameId });
    const owner = { gameId };
    await api.variables.set({ workspace, owner, name: "ROOM_PIN", value: "sesame", secret: false });
    const old = ["API_TOKEN", "ROOM"].map((name) => ({ gameId, name, value: `old ${name}`, secret: false }));
    await inScope(scope, (tx) => tx.insert(variables).values(old));
    await sealNamedSecrets(platform.db, platform.vault);

    expect(await api.variables.list({ workspace, owner })).toEqual([
      { name: "API_TOKEN", value: null },
      { name: "ROOM", value: "old ROOM" },
      { name: "ROOM_PIN", value: null },
    ]);
    expect(JSON.stringify(await inScope(scope, (tx) => tx.select().from(variables)))).not.toMatch(
      /sesame|old API/,
    );
    expect((await stepsOfRun(scope, await nextRun(member, gameId))).variables?.values.API_TOKEN).toBe(
      "old API_TOKEN",
    );
  });
});
