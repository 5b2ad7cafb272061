import { sql } from "drizzle-orm";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import type { Model } from "@/core/model/model";
import { NO_LIMITS } from "@/core/model/workspace-model";
import { modelHours, modelSettings } from "@/db/schema/model";
import { dump } from "@/e2e/access/world";
import { startModelServer } from "@/e2e/model/model-server";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { report, runningRun } from "@/e2e/support/runs";
import { createVault } from "@/server/platform/vault";
import { attemptKey } from "../evidence/locations";
import { readMetrics } from "../metrics/read-metrics";
import { completeRun } from "../runs/end-run";
import { inScope } from "../scope";
import { readShare, readSharedPicture } from "../shares/read-share";
import { modelOfRun } from "./workspace-model";

const KEY = "sk-of-the-workspace";
const OPERATOR_KEY = "sk-of-the-operator";

let answer: unknown;
const [theirs, operators] = [await startModelServer(() => answer), await startModelServer(() => answer)];
const operatorHost = new URL(operators.urlFor("openai")).host;
afterAll(() => Promise.all([theirs.close(), operators.close()]));
beforeEach(() => {
  answer = { fine: true };
  theirs.requests.length = operators.requests.length = 0;
});

const terms = { reviews: true, runBudget: NO_LIMITS, monthBudget: NO_LIMITS };
const own = {
  provider: "anthropic",
  model: "seer",
  url: theirs.urlFor("anthropic"),
  prices: { input: 2, output: 10 },
} as const;
const schema = z.object({ fine: z.boolean() });
const ask = async (model: Model) =>
  (await model.ask({ purpose: "review", instructions: "Look.", text: "Fine?", pictures: [], schema }))
    .failure;

describe.each(DATABASES)("a workspace's model, on %s", (database) => {
  const platform = platformOn(database, {
    PLAYPROOF_ALLOW_PRIVATE: new URL(own.url).host,
    PLAYPROOF_MODEL: "openai/house",
    PLAYPROOF_MODEL_URL: operators.urlFor("openai"),
    PLAYPROOF_MODEL_KEY: OPERATOR_KEY,
    PLAYPROOF_MODEL_MONTH_CALLS: "2",
  });

  async function studio() {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const run = await runningRun(member);
    const save = (settings: any) => api.model.save({ workspace, settings: { ...terms, ...settings } });
    return {
      ...member,
      run,
      save,
      saveOwn: (settings = {}) => save({ source: "own", own, key: KEY, ...settings }),
      open: async () => (await modelOfRun(scope, run))!,
      settings: () => api.model.settings({ workspace }),
      usage: (filter = {}) => api.model.usage({ workspace, ...filter }),
      test: () => api.model.test({ workspace }),
    };
  }

  test("a key is stored sealed, and goes only to the server that it was typed for", async () => {
    const team = await studio();
    await team.saveOwn();
    await team.saveOwn({ own: { ...own, model: "seer-2" }, key: "" });
    expect(await ask(await team.open())).toBeUndefined();
    expect(theirs.requests).toMatchObject([{ model: "seer-2", key: KEY }]);
    expect(await team.settings()).toMatchObject({ source: "own", hasKey: true });
    const stored = JSON.stringify([await dump(team), await team.settings()]);
    expect(stored).toContain("model.set");
    expect(stored).not.toContain(KEY);

    for (const moved of [{ url: `${own.url}/other` }, { provider: "openai" }]) {
      await expect(team.saveOwn({ own: { ...own, ...moved }, key: "" })).rejects.toThrow("Enter a key");
    }
    const local = { ...own, provider: "openai-compatible", url: theirs.urlFor("openai-compatible") };
    await team.saveOwn({ own: local, key: "" });
    await ask(await team.open());
    expect(theirs.requests.map(({ key }) => key || "none")).toEqual([KEY, "none"]);

    await team.saveOwn();
    await team.save({ source: "off" });
    expect(await team.settings()).toMatchObject({ source: "off", hasKey: false, month: null });
    expect(await team.open()).toBeUndefined();
  });

  test("a private address is refused on saving and on calling, and so is one with a secret in it", async () => {
    const team = await studio();
    const url = operators.urlFor("anthropic");
    await expect(team.saveOwn({ own: { ...own, url } })).rejects.toThrow("private address");
    for (const wrong of [`${own.url}?key=1`, own.url.replace("//", "//me:pw@"), "models"]) {
      await expect(team.saveOwn({ own: { ...own, url: wrong } })).rejects.toThrow("whole address");
    }
    await team.saveOwn();
    await inScope(team.scope, (tx) => tx.update(modelSettings).set({ own: { ...own, url } }));
    expect(await ask(await team.open())).toMatchObject({ code: "unreachable" });
    expect(operators.requests).toEqual([]);
  });

  test("the operator's model is the default, and its address and key stay hidden", async () => {
    const team = await studio();
    answer = { fault: "http", status: 400, message: `No such route on ${operatorHost}` };
    const failure = await ask(await team.open());
    expect(operators.requests).toMatchObject([{ model: "house", key: OPERATOR_KEY }]);
    expect(failure).toEqual({ code: "error", message: "The operator's model answered with an error." });
    const seen = JSON.stringify([
      await team.test(),
      await team.settings(),
      await team.usage(),
      await dump(team),
    ]);
    expect(seen).toContain("openai/house");
    for (const secret of [operatorHost, OPERATOR_KEY]) expect(seen).not.toContain(secret);
  });

  test("the operator's budgets can be lowered and never raised, and each workspace has its own", async () => {
    const [team, other] = [await studio(), await studio()];
    const monthOf = (calls: number | null) => ({ source: "operator", monthBudget: { ...NO_LIMITS, calls } });
    await expect(team.save(monthOf(3))).rejects.toThrow("at most 2 calls a month");
    await team.save(monthOf(1));
    await ask(await team.open());
    expect(await ask(await team.open())).toMatchObject({ code: "over-budget" });
    await team.save(monthOf(null));
    expect(await ask(await team.open())).toBeUndefined();
    expect((await ask(await team.open()))?.message).toBe("This month's model budget of 2 calls is spent.");
    expect(operators.requests).toHaveLength(2);

    expect((await other.usage()).total.calls).toBe(0);
    expect(await ask(await other.open())).toBeUndefined();
    await team.saveOwn();
    expect((await team.settings()).month?.usage.calls).toBe(0);
  });

  test("a run's budget is its own, and the month's outlives a game and ends with the month", async () => {
    const team = await studio();
    await team.saveOwn({ runBudget: { ...NO_LIMITS, calls: 1 }, monthBudget: { ...NO_LIMITS, cost: 0.004 } });
    const first = await team.open();
    await ask(first);
    expect((await ask(first))?.message).toContain("This run's");
    expect(await ask(await team.open())).toBeUndefined();
    await completeRun(team.scope, team.run, report("playable"));
    await team.api.games.delete({ workspace: team.workspace, gameId: team.run.gameId });
    const { month } = await team.settings();
    expect(month?.usage).toEqual({ calls: 2, inputTokens: 2000, outputTokens: 100, cost: 0.005 });
    expect((await ask(await team.open()))?.message).toContain("This month's");

    await inScope(team.scope, (tx) => tx.update(modelHours).set({ at: sql`at - interval '32 days'` }));
    expect(await ask(await team.open())).toBeUndefined();
  });

  test("a key that cannot be decrypted is a failed answer, and can be typed again", async () => {
    const team = await studio();
    await team.saveOwn();
    const sealedKey = createVault("a lost secret").seal(KEY);
    await inScope(team.scope, (tx) => tx.update(modelSettings).set({ sealedKey }));
    expect((await ask(await team.open()))?.message).toContain("cannot be decrypted");
    expect(theirs.requests).toEqual([]);
    await team.saveOwn();
    expect(await ask(await team.open())).toBeUndefined();
  });

  test("a test counts as a call, and there are ten in ten minutes", async () => {
    const team = await studio();
    await team.saveOwn();
    answer = { fault: "http", status: 401 };
    for (let count = 0; count < 10; count++) expect((await team.test()).ok).toBe(false);
    await expect(team.test()).rejects.toThrow("many tests");
    expect((await team.usage()).total).toMatchObject({ calls: 10, failures: 10 });
  });

  test("use is summed by period under the dashboard's filters, and counted for Prometheus", async () => {
    const team = await studio();
    await team.saveOwn();
    const mobile = await runningRun(team, { device: "mobile" }, "https://games.example/other/");
    await ask(await team.open());
    answer = { fault: "refusal" };
    await ask((await modelOfRun(team.scope, mobile))!);

    for (const range of ["24h", "7d"]) {
      const { total, periods } = await team.usage({ range });
      expect(total).toMatchObject({ calls: 2, answered: 1, failures: 1 });
      expect(periods.reduce((sum, { calls }) => sum + calls, 0)).toBe(2);
    }
    expect((await team.usage({ gameId: team.run.gameId })).total).toMatchObject({ calls: 1, cost: 0.0025 });
    expect((await team.usage({ device: "mobile" })).total).toMatchObject({ calls: 1, failures: 1 });
    expect((await team.usage({ tag: "none" })).total).toMatchObject({ calls: 0, cost: null });
    expect(await readMetrics(platform)).toContain(
      `playproof_model_calls_total{workspace="${team.workspace}",owner="own",outcome="refused"} 1`,
    );
  });

  test("a share link gives the review and its frames, and not what it cost", async () => {
    const { run, scope, api, workspace } = await studio();
    const review = {
      summary: "Clear.",
      scores: [{ name: "clarity" as const, score: 80, reason: "Large text.", frames: ["review/1.webp"] }],
      faults: [{ description: "A clipped label.", frames: ["review/2.webp"] }],
      reused: false,
    };
    const usage = { calls: 3, inputTokens: 3000, outputTokens: 150, cost: 0.75 };
    const model = { name: "openai/house", usage, foundWayIn: false, review };
    for (const name of [1, 2, 3]) {
      await platform.store.write(`${attemptKey(run)}/review/${name}.webp`, Buffer.from(`frame ${name}`));
    }
    await completeRun(scope, run, { ...report("playable"), model });
    const token = (await api.shares.create({ workspace, runId: run.id })).link.split("/").at(-1)!;

    expect((await readShare(platform, token)).report.model).toMatchObject({
      review,
      usage: { calls: 0, cost: 0 },
    });
    const read = async (name: number) =>
      Buffer.from(await readSharedPicture(platform, token, `review/${name}.webp`)).toString();
    expect([await read(1), await read(2)]).toEqual(["frame 1", "frame 2"]);
    await expect(read(3)).rejects.toThrow("no such file");
  });
});
