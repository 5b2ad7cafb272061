import { sql } from "drizzle-orm";
import { describe, expect, test, vi } from "vitest";
import { MINUTE } from "@/core/values/time";
import { owedSteps } from "@/db/schema/monitoring";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { takePatches } from "../patches/take-patches";
import { getRun } from "../runs/get-run";
import { inScope } from "../scope";
import { takeOwedSteps } from "./take-verdict";

vi.mock("../patches/take-patches", { spy: true });

describe.each(DATABASES)("what follows a verdict, on %s", (database) => {
  const platform = platformOn(database);

  test("a fault in alerts leaves the verdict, and the alert is sent once when the fault is gone", async () => {
    const portal = portalOf(await newMember(platform));
    const { scope } = portal;
    const [game] = await portal.addGames(1);
    await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.addChannel();
    await portal.check(game!, "broken");
    const owed = () => inScope(scope, (tx) => tx.select().from(owedSteps));

    await platform.db.execute(sql`alter table deliveries add constraint fault check (false) not valid`);
    const confirming = await portal.end((await portal.queued())[0]!.id, "broken");
    expect(await getRun(scope, confirming.id)).toMatchObject({ status: "completed", verdict: "broken" });
    expect(await portal.incidents()).toEqual([]);
    await takeOwedSteps(scope, portal.now + MINUTE);
    expect(await owed()).toMatchObject([{ runId: confirming.id, step: "status", failures: 2 }]);

    await platform.db.execute(sql`alter table deliveries drop constraint fault`);
    await takeOwedSteps(scope, portal.now + MINUTE);
    expect(await portal.heard()).toEqual([]);
    await Promise.all([1, 2].map(() => takeOwedSteps(scope, portal.now + 2 * MINUTE)));
    expect(await owed()).toEqual([]);
    expect(await portal.heard()).toEqual(["Game 0 is broken"]);
    expect(await portal.incidents()).toHaveLength(1);
  });

  test("a fault in patches keeps neither the verdict nor the alert waiting", async () => {
    const portal = portalOf(await newMember(platform));
    const [game] = await portal.addGames(1);
    await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.addChannel();
    await portal.check(game!, "broken");
    const { id } = (await portal.queued())[0]!;
    vi.mocked(takePatches).mockRejectedValueOnce(new Error("A fault"));
    await portal.end(id, "broken");

    expect(await portal.heard()).toEqual(["Game 0 is broken"]);
    const failed = vi.mocked(takePatches).mock.lastCall![2];
    await takeOwedSteps(portal.scope, portal.now + MINUTE);
    const retried = vi.mocked(takePatches).mock.lastCall![2];
    expect(retried.now).toBe(portal.now + MINUTE);
    expect(JSON.stringify(retried.run.report)).toBe(JSON.stringify(failed.run.report));
  });
});
