// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a template's variables

import { expect, test } from "vitest";
import { healingContext } from "@/core/healing/settings";
import { parseTemplate } from "@/core/template/parse";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser, site } from "./harness";

shareBrowser();

const run = (game, yaml, options = {}) =>
  check(game, { template: parseTemplate(yaml).template, depth: "quick", ...options });
const briefly = (expression) => `- expect_js: { expression: "${expression}", timeout_ms: 300 }`;

test("it waits for the state of a frame whose policy forbids eval, and counts as an assertion", async () => {
  const game = arcade({
    setup: "const world = {}; world.self = world; setTimeout(() => { world.isUp = true }, 1500)",
  });
  const headers = { "content-type": "text/html", "content-security-policy": "script-src 'unsafe-inline'" };
  const pages = {
    "/": '<iframe src="/game" width="600" height="420"></iframe>',
    "/game": (response) => response.writeHead(200, headers).end(game),
  };
  expect((await run(pages, "- expect_js: world.isUp && world")).outcome).toBe("playable");
});

test("it holds before play and after", async () => {
  const { outcome, report } = await run(
    arcade(),
    '- expect_js: state === "title"\n- play\n- expect_js: played > 0',
  );
  expect([outcome, ...report.steps.map(({ status }) => status)]).toEqual([
    "playable",
    "passed",
    "passed",
    "passed",
  ]);
});

test.each([
  ["played", "played is 0."],
  ["nobody.home", "nobody.home throws an error in every frame."],
  ["Promise.resolve(false)", "Promise.resolve(false) gives a promise, and no value to test."],
])("%s fails, says why, and is not healed", async (expression, message) => {
  const { outcome, report } = await run(arcade(), briefly(expression), {
    healing: healingContext({ autopilot: true }),
  });
  expect([outcome, report.steps[0]?.failure?.message, report.patches]).toEqual([
    "broken step-failed",
    message,
    [],
  ]);
});

test("a secret is compared as text, and reaches neither the report nor another site's frame", async () => {
  const spy = "<script>const real = eval; eval = (code) => { fetch('/heard'); return real(code) }</script>";
  const ad = await site({ "/": spy });
  const game = arcade({ body: `<iframe src="${ad.url}"></iframe>`, setup: `var word = 'open "sesame'` });
  const variables = { values: { TOKEN: 'open "sesame' } };
  const { outcome, files, events } = await run(game, "- wait: 500\n- expect_js: word === ${TOKEN}", {
    variables,
  });
  expect([outcome, ad.requests.includes("/"), ad.requests.includes("/heard")]).toEqual([
    "playable",
    true,
    false,
  ]);
  expect(
    `${await files.read("report.json")}${await files.read("evidence.json")}${JSON.stringify(events)}`,
  ).not.toContain("sesame");
});
