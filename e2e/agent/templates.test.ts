import { expect, test } from "vitest";
import { templateOfRun } from "@/core/template/from-route";
import { parseTemplate } from "@/core/template/parse";
import { writeTemplate } from "@/core/template/write";
import { arcade, startOnClick } from "../fixtures/arcade";
import { CANVAS_MENU, gatedGame } from "../fixtures/forms";
import { check, replay, shareBrowser } from "./harness";

shareBrowser();

const templateOf = (yaml) => parseTemplate(yaml).template!;
const THROUGH_THE_GATES = templateOf(`
steps:
  - workflow: { goal: login, fields: { username: ana@example.com, password: "\${WORD}" } }
  - set_date: { label: Date of birth, value: 1990-04-02 }
  - submit: {}
  - click_by_text: Join room
  - play: {}
`);
const variables = (word) => ({ values: { WORD: word } });
const statuses = ({ steps }) => steps.map(({ status }) => status).join(" ");

test("a sign-in, an age gate and a lobby lead into play, and the server hears each once", async () => {
  const { pages, posts } = gatedGame();
  const { report, files, events, site } = await check(pages, {
    template: THROUGH_THE_GATES,
    variables: variables("open sesame"),
  });
  expect(report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(statuses(report)).toBe("passed passed passed passed passed");
  expect(posts).toEqual(["/login user=ana%40example.com&password=open+sesame", "/join room 1"]);
  expect(await files.read(report.steps[1].after)).not.toBeNull();
  expect(events.map(({ progress }) => progress?.message)).toContain('Step 4: Click "Join room"');
  expect(
    `${await files.read("report.json")}${await files.read("evidence.json")}${JSON.stringify(events)}`,
  ).not.toContain("sesame");

  const replayed = await replay(site, files, { variables: variables("open sesame") });
  expect([replayed.outcome, posts.length]).toEqual(["same", 2]);
});

test("a refused sign-in is a failed step, is not sent again, and replays", async () => {
  const { pages, posts } = gatedGame();
  const options = { template: THROUGH_THE_GATES, variables: variables("guessed") };
  const { report, outcome, files, site: served } = await check(pages, options);
  expect([outcome, statuses(report), posts.length]).toEqual([
    "broken step-failed",
    "failed skipped skipped skipped skipped",
    1,
  ]);
  expect(report.summary).toContain("Wrong password");

  const replayWith = async (word) => (await replay(served, files, { variables: variables(word) })).outcome;
  expect([await replayWith("guessed"), posts.length]).toEqual(["same", 1]);
  expect([await replayWith("open sesame"), posts.length]).toEqual(["different", 3]);
});

test("a step that fails on a secret tells it to nobody", async () => {
  const { outcome, files, events } = await check(
    '<button>Welcome, sesame42-seed</button><script>open("/guests/sesame42")</script>',
    {
      template: templateOf(`- click_by_text: { text: "\${TOKEN} again", timeout_ms: 300 }`),
      variables: { values: { TOKEN: "sesame42" } },
    },
  );
  expect(outcome).toBe("broken step-failed");
  expect(
    `${await files.read("report.json")}${await files.read("evidence.json")}${JSON.stringify(events)}`,
  ).not.toContain("sesame");
});

test("a dead game behind the gates is broken, and confirming that sends nothing again", async () => {
  const { pages, posts } = gatedGame(arcade({ playInput: "" }));
  const { outcome, report } = await check(pages, {
    template: THROUGH_THE_GATES,
    variables: variables("open sesame"),
  });
  expect([outcome, statuses(report), posts.length]).toEqual([
    "broken input-dead",
    "passed passed passed passed failed",
    2,
  ]);
});

test("with no play step, the steps are the verdict", async () => {
  const { report } = await check(CANVAS_MENU, {
    template: templateOf("- click_by_text: Play\n- expect_text: Score"),
  });
  expect(report).toMatchObject({
    verdict: "playable",
    method: "none",
    summary: expect.stringContaining("Play was not tried"),
  });
});

test("steps after play see where play ended", async () => {
  const template = templateOf("- click_by_text: Play\n- play\n- expect_number: { label: Score, min: 30 }");
  const { report } = await check(CANVAS_MENU, { template });
  expect([report.verdict, statuses(report)]).toEqual(["playable", "passed passed passed"]);
});

test("a run's route becomes a template that gets in", async () => {
  const game = arcade({
    body: '<button style="position:fixed;top:180px;left:480px" onclick="this.remove(); ready = true">Play</button>',
    setup: "ready = false",
    eachFrame: 'colours.sky = "#a22"',
    title: 'pen.fillStyle = "#fff"; pen.fillRect(70, 300, 26, 22)',
    startInput: startOnClick(70, 300, 26, 22),
  });
  const { files } = await check(game);
  const evidence = JSON.parse(String(await files.read("evidence.json")));
  const template = templateOf(writeTemplate(templateOfRun(evidence, "Rocks")!));
  expect(template.steps.map(({ op }) => op)).toEqual(["click_by_text", "wait", "click", "play"]);
  expect((await check(game, { template })).report).toMatchObject({ verdict: "playable", route: [] });
});
