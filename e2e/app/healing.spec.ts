import { expect } from "@playwright/test";
import { test } from "../support/fixtures";
import { startReceiver } from "../support/receivers";
import {
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  PLAYING,
  region,
  signUp,
} from "../support/steps";

// No play step: healing is done by the time that play begins, and playing would treble the test's time.
const TEMPLATE = `# The way in
steps:
  - click_by_text: { text: Play, role: button, timeout_ms: 1000 }
  - expect_text: Score
`;

const menuWith = (word: string) => `<!doctype html><meta charset="utf-8"><title>Hop</title>
<body style="background:#234;color:#fff;font:32px sans-serif;text-align:center"><h1>Space Hop</h1>
<button style="font:inherit" onclick="document.body.innerHTML='<p>Score 0</p>'">${word}</button>
<button style="font:inherit">Options</button>`;

test("a game renames Play to Start, the check heals, and the team sees the diff", async ({
  page,
  start,
  baseURL,
}) => {
  let word = "Play";
  const site = await startReceiver(() => ({
    status: 200,
    headers: { "content-type": "text/html" },
    body: menuWith(word),
  }));
  await start("serve", { PLAYPROOF_ALLOW_PRIVATE: site.host });
  await signUp(page);
  const workspace = new URL(page.url()).pathname.slice(1);
  const call = async (path: string, input: object) => {
    const sent = { data: { workspace, ...input }, headers: { origin: baseURL! } };
    return (await (await page.request.post(`/api/trpc/${path}`, sent)).json()).result.data;
  };
  const { key } = await call("keys.create", { name: "Test", scopes: ["games:write"] });
  const game = { data: { url: `http://${site.host}/` }, headers: { authorization: `Bearer ${key}` } };
  const { id: gameId } = await (await page.request.post("/api/v1/games", game)).json();
  const { id: templateId } = await call("templates.create", { name: "Lobby", source: TEMPLATE });
  await call("catalogue.setTemplate", { gameIds: [gameId], templateId });
  const check = async (verdict: string) => {
    await page.goto(`/${workspace}/runs/${(await call("runs.start", { gameId })).runId}`);
    await expectVerdict(page, verdict);
  };
  await check("Playable");

  await test.step("with autopilot off, the patch waits in the inbox", async () => {
    word = "Start";
    await check("Inconclusive");
    await expect(region(page, "Patches")).toContainText("Autopilot is off.");
    await follow(page, "Patches");
    const inbox = page.getByRole("list", { name: "Patches" });
    await expect(inbox).toContainText("+  - click_by_text: { text: Start, role: button, timeout_ms: 1000 }");
    await expectPicture(inbox.getByAltText(/Before/));
    await expectPicture(inbox.getByAltText(/After/));
    await expectAccessible(page);
    await button(page, "Approve").click();
    await button(page, "Applied").click();
    await expect(inbox).toContainText("held in 1 of 1 later run", PLAYING);
  });

  await test.step("with it on, the run is healed", async () => {
    await follow(page, "Policy");
    await page.getByLabel("Autopilot").selectOption("On");
    await button(page, "Save policy").click();
    await expect(page.getByText("It applies from the next run.")).toBeVisible();
    await expectAccessible(page);
    word = "スタート";
    await check("Playable");
    await expect(region(page, "Verdict")).toContainText("Healed");
    await follow(page, "See the diff");
    await expect(region(page, "Patch")).toContainText("text: スタート");
  });
  site.close();
});
