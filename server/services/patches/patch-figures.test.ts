import { describe, expect, test } from "vitest";
import { patchKey, type ReportedPatch } from "@/core/healing/patch";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { dismissal, failingAt, patchOf, proposing } from "@/e2e/support/patches";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { getHealingFigures } from "../healing/healing-figures";
import { healingOfRun } from "../healing/healing-of-run";

/** A longer wait in the step that `patchOf` renames, from a run in which it had these names. */
const wait = (action: "review" | "adopt", ...names: string[]): ReportedPatch =>
  patchOf(action, "", {
    type: "wait_tuning",
    was: {},
    change: { timeout_ms: 20_000 },
    pattern: "wait",
    anchor: { names: names.map((name) => `click_by_text ${name}`), nth: 0, of: 1 },
  });

describe.each(DATABASES)("the figures of patches, on %s", (database) => {
  const platform = platformOn(database);

  test("a patch is not charged while its game lacks another that it needs", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("review"), wait("review", "play", "start")));
    const [slow, rename] = await portal.patches();
    const charged = async () => (await portal.api.patches.get({ ...portal, patchId: rename!.id })).failures;
    await portal.review("approve", rename!.id);
    await portal.play(proposing(wait("review", "start")));
    expect(await charged()).toBe(0);
    await portal.review("reject", slow!.id);
    await portal.play(failingAt(1));
    expect(await charged()).toBe(0);

    await portal.check(portal.game, "playable");
    await portal.check(portal.game, failingAt(1));
    expect(await charged()).toBe(1);
  });

  test("a run counts once, however many patches it took", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("adopt"), dismissal("adopt")));
    for (let count = 0; count < 3; count++) await portal.check(portal.game, "playable");
    expect((await getHealingFigures(portal.scope)).patch_success_rate).toEqual({ value: 1, sampleSize: 3 });
    expect(await portal.patches()).toMatchObject([{ successes: 3 }, { successes: 3 }]);
  });

  test("two patches that are approved in turn stay two", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(wait("review", "play")));
    await portal.check(portal.game, proposing(patchOf("review")));
    const [rename, slow] = await portal.patches();
    await portal.review("approve", rename!.id);
    await portal.play(proposing(wait("review", "start")));
    expect(await portal.patches()).toMatchObject([
      { status: "applied" },
      { status: "pending", proposals: 2 },
    ]);
    await portal.review("approve", slow!.id);
    expect((await portal.template()).source).toMatch(/text: Start.*timeout_ms: 20000/);
    expect((await getHealingFigures(portal.scope)).patches_proposed_24h.value).toBe(2);
  });

  test("a patch stays refused when another renames its step", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("review"), wait("review", "play", "start")));
    const [slow, rename] = await portal.patches();
    await portal.review("reject", slow!.id);
    await portal.review("approve", rename!.id);
    const { healing } = await healingOfRun(portal.scope, (await portal.queued())[0]!);
    expect(healing!.refused).toContain(patchKey(wait("review", "start")));
  });

  test("deleting a template leaves its patches' history as it was", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace, templateId, game, scope } = portal;
    await portal.check(game, proposing(patchOf("adopt")));
    for (let count = 0; count < 5; count++) await portal.check(game, "playable");
    await portal.check(game, proposing(dismissal("review")));
    const before = await getHealingFigures(scope);
    await api.catalogue.setTemplate({ workspace, gameIds: [game.id], templateId: null });
    await api.templates.delete({ workspace, templateId });
    expect(await getHealingFigures(scope)).toEqual({ ...before, inbox: 0 });
    expect(await portal.patches()).toMatchObject([
      { status: "stale" },
      { status: "applied", successes: 5, templateDeleted: true },
    ]);
  });
});
