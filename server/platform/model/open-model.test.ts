import sharp from "sharp";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { TURN } from "@/core/guided/actions";
import { ANSWER, WRITTEN_REVIEW } from "@/core/guided/prompts";
import {
  DEFAULT_RUN_BUDGET,
  MODEL_PROVIDERS,
  type ModelProvider,
  type ModelSettings,
} from "@/core/model/model-settings";
import { type ModelRequest, startModelServer } from "@/e2e/model/model-server";
import { TOKENS } from "@/e2e/model/wire-formats";
import { type ModelOptions, openModel } from "./open-model";
import { testModel } from "./test-model";

const KEY = "sk-test-0123456789abcdefghij";
const GOOD = { move: "click", marks: [2], why: null };
const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
  .jpeg()
  .toBuffer();
const question = {
  purpose: "way-in" as const,
  instructions: "Find the way in.",
  text: "Mark 2 says Play.",
  pictures: [picture],
  schema: z.object({
    move: z.enum(["click", "key"]),
    marks: z.array(z.number()),
    why: z.string().nullable(),
  }),
};
const http = (status: number, more = {}) => ({ fault: "http", status, ...more });
const retryAfter = (value: string) => ({ headers: { "retry-after": value } });

/** The script's last answer repeats. */
async function setUp(
  provider: ModelProvider,
  script: unknown[],
  options: Partial<ModelOptions> = {},
  settings: Partial<ModelSettings> = {},
) {
  const server = await startModelServer((request) => {
    const next = script.length > 1 ? script.shift() : script[0];
    return typeof next === "function" ? next(request) : next;
  });
  onTestFinished(server.close);
  const model = openModel(
    {
      provider,
      model: "seer",
      url: server.urlFor(provider),
      key: KEY,
      prices: { input: 3, output: 15 },
      reviews: true,
      ...settings,
    },
    { reach: { allowPrivate: "all" }, budget: DEFAULT_RUN_BUDGET, ...options },
  );
  return { model, server, requests: server.requests, ask: () => model.ask(question) };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(MODEL_PROVIDERS)("%s", (provider) => {
  test("a question arrives whole, its answer is priced, and nothing is printed", async () => {
    const printed = (["log", "info", "warn"] as const).map((name) => vi.spyOn(console, name));
    const { model, requests, ask } = await setUp(provider, [GOOD]);
    expect(await ask()).toEqual({ answer: GOOD });
    expect(requests).toMatchObject([{ model: "seer", key: KEY, text: question.text, pictures: [picture] }]);
    expect(requests[0]?.instructions).toContain(question.instructions);
    expect(requests[0]?.schema).toHaveProperty("properties.move.enum", ["click", "key"]);
    expect(model.calls).toMatchObject([
      { inputTokens: 1000, outputTokens: 50, cost: 0.00375, failure: null },
    ]);
    for (const spy of printed) expect(spy).not.toHaveBeenCalled();
  });

  test.each<[z.ZodType, object]>([
    [TURN, { observation: "A menu.", plan: "None.", status: "impossible", actions: [] }],
    [ANSWER, { reason: "It is dark.", answer: "unsure" }],
    [WRITTEN_REVIEW, { summary: "Plain.", scores: [], faults: [] }],
  ])("the agent's own schemas are accepted %#", async (schema, answer) => {
    const { model } = await setUp(provider, [answer]);
    expect(await model.ask({ ...question, schema })).toEqual({ answer });
  });

  test("keys and addresses in the environment are never used", async () => {
    const decoy = await setUp(provider, [GOOD]);
    for (const name of [
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "OPENAI_API_KEY",
      "GOOGLE_GENERATIVE_AI_API_KEY",
    ])
      vi.stubEnv(name, "ambient");
    for (const name of ["ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"])
      vi.stubEnv(name, decoy.server.urlFor(provider));
    const { requests, ask } = await setUp(provider, [GOOD], {}, { key: undefined });
    expect(await ask()).toEqual({ answer: GOOD });
    expect(requests.map(({ key }) => key)).toEqual([undefined]);
    expect(decoy.requests).toEqual([]);
  });

  test.each(["refusal", "blocked"])(
    "%s is counted, not retried, and spares the next question",
    async (fault) => {
      const { model, ask } = await setUp(provider, [{ fault }, GOOD]);
      expect((await ask()).failure?.code).toBe("refused");
      expect(model.calls).toMatchObject([{ inputTokens: TOKENS.input, failure: "refused" }]);
      expect(await ask()).toEqual({ answer: GOOD });
    },
  );

  test.each([{ fault: "cut-off" }, { fault: "text", text: "Click Play." }, { move: "dance" }])(
    "%j gets one more try, and both are counted",
    async (bad) => {
      const { model, requests, ask } = await setUp(provider, [bad, bad, bad, GOOD]);
      expect((await ask()).failure?.code).toBe("malformed");
      expect(requests).toHaveLength(2);
      expect(await ask()).toEqual({ answer: GOOD });
      expect(model.calls.map(({ inputTokens }) => inputTokens)).toEqual([2000, 2000]);
    },
  );

  test.each([
    ["unauthorised", http(401, { message: `Wrong key ${KEY}, or sk-te****ghij. ${"x".repeat(5000)}` })],
    ["unauthorised", http(403)],
    ["error", http(404)],
    ["rate-limited", http(429, retryAfter("3600"))],
    ["rate-limited", http(429, retryAfter("Fri, 01 Jan 2100 00:00:00 GMT"))],
  ])("a lasting failure is not asked for again: %s %#", async (code, fault) => {
    const { model, requests, ask } = await setUp(provider, [fault, GOOD]);
    const { failure } = await ask();
    expect(failure?.code).toBe(code);
    expect(failure?.message).not.toMatch(/sk-te|ghij|.{300}/);
    expect(await ask()).toEqual({ failure });
    expect([requests.length, model.calls.length]).toEqual([1, 1]);
  });

  test("a busy provider is tried three times", async () => {
    const busy = [http(429, retryAfter("0")), http(529, retryAfter("0")), http(500, retryAfter("0"))];
    const { requests, ask } = await setUp(provider, [...busy, ...busy.slice(1), GOOD]);
    expect((await ask()).failure?.message).toBe("The provider failed (HTTP 500): It failed.");
    expect(requests).toHaveLength(3);
    expect(await ask()).toEqual({ answer: GOOD });
  });

  test("silence is a time-out, once", async () => {
    const { model, ask } = await setUp(provider, [{ fault: "hang" }], {}, { limitSeconds: 0.2 });
    expect([(await ask()).failure?.code, (await ask()).failure?.code]).toEqual(["timeout", "timeout"]);
    expect((await ask()).failure?.message).toBe("The model did not answer in 0.2 s.");
    expect(model.calls).toHaveLength(1);
  });
});

test("Anthropic's newer and older models are each asked in their own way", async () => {
  for (const model of ["claude-sonnet-4-5", "claude-3-haiku-20240307"])
    expect(await (await setUp("anthropic", [GOOD], {}, { model })).ask()).toEqual({ answer: GOOD });
});

test.each([
  ["google", "unauthorised", 400, { details: [{ reason: "API_KEY_INVALID" }] }],
  ["google", "rate-limited", 429, { details: [{ retryDelay: "55s" }] }],
  ["openai", "rate-limited", 429, { code: "insufficient_quota" }],
  ["openai-compatible", "refused", 400, { code: "content_filter" }],
] as const)("%s says %s in the body of a %i", async (provider, code, status, error) => {
  const { requests, ask } = await setUp(provider, [http(status, { body: { error } })]);
  expect((await ask()).failure?.code).toBe(code);
  expect(requests).toHaveLength(1);
});

test("a short Retry-After is waited for, and a dropped connection is tried again", async () => {
  const { model, ask } = await setUp("openai", [{ fault: "hang-up" }, http(429, retryAfter("1.5")), GOOD]);
  expect(await ask()).toEqual({ answer: GOOD });
  expect(model.calls[0]?.durationMs).toBeGreaterThan(1900);
});

test.each(["```json\n%\n```", "<think>{hm}</think>Here: % Done."])(
  "a local model may answer %j",
  async (form) => {
    const { ask } = await setUp("openai-compatible", [
      { fault: "text", text: form.replace("%", JSON.stringify(GOOD)) },
    ]);
    expect(await ask()).toEqual({ answer: GOOD });
  },
);

test("a key echoed in an answer is hidden", async () => {
  const { ask } = await setUp("openai", [{ ...GOOD, why: KEY }]);
  expect(await ask()).toEqual({ answer: { ...GOOD, why: "[key]" } });
});

test("a private address is refused, and a redirect is not followed", async () => {
  const inside = await setUp("openai", [GOOD], { reach: { allowPrivate: [] } });
  expect((await inside.ask()).failure).toMatchObject({
    code: "unreachable",
    message: expect.stringContaining("private address"),
  });
  const location = `${inside.server.urlFor("openai")}/chat/completions`;
  const { ask } = await setUp("openai", [http(307, { headers: { location }, body: "<p>Inside</p>" })]);
  expect((await ask()).failure?.message).toBe(
    "The model's address redirects, which is not followed (HTTP 307).",
  );
  expect(inside.requests).toEqual([]);
});

test("an endless answer is not read", async () => {
  const { ask } = await setUp("openai", [{ ...GOOD, why: "x".repeat(1_100_000) }]);
  expect((await ask()).failure?.message).toBe("The model's answer is too long.");
});

test.each([
  [{ calls: 2 }, "2 calls"],
  [{ tokens: 2000 }, "2,000 tokens"],
  [{ cost: 0.005 }, "$0.005"],
])("a budget of %j holds for questions asked together", async (limit, words) => {
  const { requests, ask } = await setUp("openai", [GOOD], { budget: { ...DEFAULT_RUN_BUDGET, ...limit } });
  const replies = await Promise.all([ask(), ask(), ask()]);
  expect(replies[2].failure).toEqual({
    code: "over-budget",
    message: `This run's model budget of ${words} is spent.`,
  });
  expect(requests).toHaveLength(2);
});

test("admit can refuse a call, and onCall cannot fail one", async () => {
  const admit = vi
    .fn()
    .mockResolvedValueOnce(null)
    .mockResolvedValueOnce("Spent.")
    .mockRejectedValue(new Error("Down"));
  const onCall = vi.fn().mockRejectedValue(new Error("Down"));
  const { requests, ask } = await setUp("google", [GOOD], { admit, onCall }, { prices: undefined });
  expect(await ask()).toEqual({ answer: GOOD });
  expect(await ask()).toEqual({ failure: { code: "over-budget", message: "Spent." } });
  expect((await ask()).failure?.code).toBe("error");
  expect(onCall.mock.calls).toMatchObject([[{ purpose: "way-in", cost: null }]]);
  expect(requests).toHaveLength(1);
});

test("an abort rejects the question in flight, and spares the next", async () => {
  const stop = new AbortController();
  const abort = () => {
    stop.abort(new Error("Stopped"));
    return { fault: "hang" };
  };
  const { model, ask } = await setUp("anthropic", [abort, GOOD]);
  await expect(model.ask({ ...question, signal: stop.signal })).rejects.toThrow("Stopped");
  expect(await ask()).toEqual({ answer: GOOD });
});

test("the test passes a model that sees, and gives a fix for one that is blind or locked", async () => {
  const names: Record<string, string> = {
    "100": "red",
    "010": "green",
    "001": "blue",
    "110": "yellow",
    "000": "black",
    "111": "white",
  };
  const look = async ({ pictures }: ModelRequest) => {
    const pixels = await sharp(pictures[0]).raw().toBuffer();
    const at = (start: number) =>
      names[[...pixels.subarray(start, start + 3)].map((value) => Number(value > 64)).join("")];
    return { left: at(0), right: at(pixels.length - 3) };
  };
  const { model } = await setUp("google", [look, { left: "red", right: "red" }, http(401)]);
  expect(await testModel(model)).toEqual({ ok: true, detail: "google/seer answered, and can see pictures." });
  expect(await testModel(model)).toMatchObject({ ok: false, fix: "Choose a model that takes pictures." });
  expect(await testModel(model)).toMatchObject({ ok: false, fix: expect.stringContaining("Check the key") });
});

test("a local server that refuses schemas is asked without one from then on", async () => {
  const refusal = http(400, { message: "response_format of type json_schema is not supported" });
  const seen: boolean[] = [];
  const { model } = await setUp("openai-compatible", [
    ({ schema }) => (seen.push("type" in schema) && "type" in schema ? refusal : GOOD),
  ]);
  expect([await model.ask(question), await model.ask(question)]).toEqual([
    { answer: GOOD },
    { answer: GOOD },
  ]);
  expect(seen).toEqual([true, false, false]);
});
