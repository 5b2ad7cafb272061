import { describe, expect, test } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, portalOf, showing } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { report } from "@/e2e/support/runs";
import { chooseReferences } from "../runs/choose-references";
import { claimRun } from "../runs/claim-run";
import { startRun } from "../runs/start-run";

const CASINO = {
  hosts: ["casino.example", "cdn.example"],
  popups: ["casino.example"],
  texts: ["Start", "Win big"],
  files: { code: "b", page: "b" },
};

describe.each(DATABASES)("the Changes inbox, on %s", (database) => {
  const platform = platformOn(database);

  async function setUp() {
    const portal = portalOf(await newMember(platform));
    const { api, workspace, scope } = portal;
    const game = (await portal.addGames(1))[0]!;
    const first = await portal.check(game, showing());
    return {
      portal,
      game,
      first,
      inbox: async (status = "pending") =>
        (await api.changes.list({ workspace, status: status as any })).items,
      decide: (changes: any[], status: any) => api.changes.decide({ workspace, changes, status }),
      async baseline() {
        const run = (await claimRun(scope, (await startRun(scope, game.id)).runId))!;
        const { baseline } = await chooseReferences(scope, run);
        await api.runs.cancel({ workspace, runId: run.id });
        return baseline?.id;
      },
    };
  }

  test("a new host, pop-up and text wait with before and after, alert once, and are no baseline until approved", async () => {
    const { portal, game, first, inbox, decide, baseline } = await setUp();
    await portal.addChannel({ hears: ["changes"] });
    const changed = await portal.check(game, showing(CASINO));
    const again = await portal.check(game, showing(CASINO));
    const [change, ...others] = await inbox();
    expect(others).toEqual([]);
    expect(change!.items).toEqual([
      { kind: "host", value: "casino.example" },
      { kind: "popup", value: "casino.example" },
      { kind: "text", value: "Win big" },
    ]);
    expect([change!.beforeUrl, change!.afterUrl]).toEqual([
      expect.stringContaining(first.id),
      expect.stringContaining(changed.id),
    ]);
    expect(await portal.heard()).toEqual(["Game 0 has changed"]);
    expect(await baseline()).toBe(first.id);

    await decide([change], "approved");
    expect(await baseline()).toBe(again.id);
    await portal.check(game, showing());
    await portal.check(game, showing(CASINO));
    expect(await inbox()).toEqual([]);
  });

  test("a rejected change stays rejected until the game drops it, and comes back if it grows", async () => {
    const { portal, game, first, inbox, decide, baseline } = await setUp();
    await portal.check(game, showing(CASINO));
    const seen = await inbox();
    await decide(seen, "rejected");
    await portal.check(game, showing(CASINO));
    expect([await inbox(), await baseline()]).toEqual([[], first.id]);

    await portal.check(game, showing({ ...CASINO, links: ["loans.example"] }));
    expect(await inbox()).toHaveLength(1);
    await expect(decide(seen, "approved")).rejects.toThrow("changed again");

    const mended = await portal.check(game, showing());
    expect([await inbox(), (await inbox("gone")).length, await baseline()]).toEqual([[], 1, mended.id]);
  });

  test("a daily puzzle, an error page and a wall against robots fill no inbox", async () => {
    const { portal, game, inbox } = await setUp();
    for (const word of ["Apple", "Brick", "Cloud"]) await portal.check(game, showing({ texts: [word] }));
    await portal.check(game, showing(CASINO, failing("http-error")));
    await portal.check(game, showing(CASINO, report("inconclusive")));
    expect([await inbox(), await inbox("gone")]).toEqual([[], []]);
  });

  test("a changed picture waits although the baseline moves on", async () => {
    const { portal, game, inbox } = await setUp();
    const picture = {
      label: "The first screen",
      before: "b.webp",
      after: "a.webp",
      marked: "m.webp",
      changedShare: 0.3,
    };
    const released = { files: { code: "b", page: "a" } };
    await portal.check(game, { ...showing(released), comparison: { changes: [], pictures: [picture] } });
    await portal.check(game, showing(released));
    expect(await inbox()).toMatchObject([
      { items: [{ kind: "picture" }], beforeUrl: expect.stringMatching(/b\.webp$/) },
    ]);
  });

  test("the API decides many at once, and runs are found by their notes", async () => {
    const { portal, game, inbox } = await setUp();
    const other = (await portal.addGames(1))[0]!;
    await portal.check(other, showing());
    const note = { code: "popup", severity: "note" as const, message: "", fix: "", evidence: [] };
    const noted = await portal.check(game, { ...showing(CASINO), findings: [note] });
    await portal.check(other, showing(CASINO));
    const rest = await restAs(portal);
    const changes = (await rest("GET /changes")).body.items.map(({ id }: any) => ({ id }));
    expect((await rest("POST /changes/decisions", { status: "approved", changes })).body).toEqual({
      decided: 2,
      outdated: 0,
    });
    expect(await inbox()).toEqual([]);
    const { runs } = await portal.api.runs.list({ workspace: portal.workspace, note: "popup" });
    expect(runs.map(({ id }) => id)).toEqual([noted.id]);
  });
});
