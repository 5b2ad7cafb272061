import { describe, expect, test } from "vitest";
import { applyPatch } from "@/core/healing/apply";
import { patchKey } from "@/core/healing/patch";
import { healingContext } from "@/core/healing/settings";
import { parseTemplate } from "@/core/template/parse";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const button = (text, does = "enter()", id = "go") => `<button id="${id}" onclick="${does}">${text}</button>`;
const lobby = (
  menu,
  script = "",
) => `<!doctype html><meta name=viewport content="width=device-width"><body style="margin:40px">
<h1>Lobby</h1><div id=menu>${menu}${button("Options", "this.after('!')", "options")}</div>
<script>const enter = () => { menu.outerHTML = "Score 0<section id=board>Go</section>"; }; ${script}</script>`;
const steps = (first = "click_by_text: { text: Play, role: button, timeout_ms: 1000 }") =>
  `- ${first}\n- expect_text: { text: Score, timeout_ms: 500 }\n`;

async function heal(page, source = steps(), { before = undefined as any, context = {}, ...options } = {}) {
  const template = parseTemplate(source).template!;
  const lastPassing = before && (await check(before, { template, ...options })).files;
  const run = await check(page, {
    template,
    lastPassing,
    healing: healingContext({ autopilot: true, ...context }),
    ...options,
  });
  const proved = run.report.patches.filter((patch) => patch.proved);
  const patched = proved.reduce((text, patch) => applyPatch(text, patch).source!, source);
  return {
    ...run,
    proved,
    patched,
    decisions: run.report.patches.map(({ type, decision }) => `${type} ${decision.action}`),
  };
}

const PLAY = lobby(button("Play"));

describe("a template is healed", () => {
  test("when Play becomes Start, and the game is then played", async () => {
    const game = arcade({ body: button("Start", "start()"), title: "", startInput: "" });
    const { report, patched, files } = await heal(
      game,
      "- click_by_text: { text: Play, timeout_ms: 1000 }\n- play\n",
    );
    expect(report).toMatchObject({
      verdict: "playable",
      method: "twin",
      steps: [{ status: "healed" }, { status: "passed" }],
    });
    expect(report.patches).toMatchObject([{ type: "replace_text", risk: "low", adopted: true }]);
    expect(patched).toContain("text: Start,");
    expect(await files.read(report.patches[0].evidence.after)).not.toBeNull();
  });

  test("by a fallback when other games share it, which then serves both", async () => {
    const renamed = lobby(button("Saddle up"));
    const { decisions, patched, files } = await heal(renamed, steps(), {
      before: PLAY,
      context: { sharedWith: { games: true, devices: false } },
    });
    expect(decisions).toEqual(["fallback_search adopt"]);
    const template = parseTemplate(patched).template;
    const again = await Promise.all([
      check(PLAY, { template }),
      check(renamed, { template, lastPassing: files }),
    ]);
    expect(again.map(({ outcome }) => outcome)).toEqual(["playable", "playable"]);
  });

  test("by a longer wait, which is reported as a slowdown", async () => {
    const slow = lobby(button("Play", "this.append('…'); setTimeout(enter, 3400)"));
    const source = "- click_by_text: Play\n- wait_for_element: { selector: '#board', timeout_ms: 1000 }\n";
    const { outcome, patched } = await heal(slow, source, {
      context: { peakHours: true, peak_hours_multiplier: 4 },
    });
    expect([outcome, patched]).toEqual(["degraded slowdown", source.replace("1000", "8000")]);
  });

  test("by a longer wait for a number", async () => {
    const slow = lobby(
      `<p id=coins>Coins 0</p>${button("Play", "this.append('…'); setTimeout(() => { coins.textContent = 'Coins 5' }, 1700)")}`,
    );
    const { outcome } = await heal(
      slow,
      "- click_by_text: Play\n- expect_number: { label: Coins, min: 1, timeout_ms: 1000 }\n",
    );
    expect(outcome).toBe("degraded slowdown");
  });

  test("past a new dialog, once somebody has reviewed that", async () => {
    const dialog =
      "<dialog id=gift><h2>Daily gift 3</h2><button>Buy more</button><button onclick='gift.close()'>Not now</button></dialog>";
    const { outcome, patched } = await heal(lobby(button("Play") + dialog, "gift.showModal()"));
    expect(outcome).toBe("inconclusive needs-review");
    expect(patched).toContain("- dismiss: { text: Not now, dialog: Daily gift }\n");
  });

  test("by a selector for the one device on which it failed", async () => {
    const source = steps("click: { target: '#play-button', timeout_ms: 1000 }");
    const { proved } = await heal(lobby(button("Play", "enter()", "tap-to-play")), source, {
      device: "mobile",
    });
    expect(proved).toMatchObject([
      { type: "replace_selector", risk: "medium", change: { selector_on: { mobile: "#tap-to-play" } } },
    ]);
  });

  test("when the last passing run caught a moment of an animation, and this one does not", async () => {
    const flashing =
      "this.insertAdjacentHTML('afterend', '<b id=spark>*</b>'); setTimeout(() => spark.remove(), 500)";
    const { decisions } = await heal(
      lobby(button("Start", "this.append('!')")),
      "- click_by_text: { text: Play, timeout_ms: 1000 }\n",
      { before: lobby(button("Play", flashing)) },
    );
    expect(decisions).toEqual(["replace_text adopt"]);
  });

  test("when a click on a place has come to miss", async () => {
    const at = (top) => lobby(`<div style="position:fixed;left:300px;top:${top}px">${button("Play")}</div>`);
    const { proved } = await heal(at(400), steps('click: "at:315,210"'), { before: at(200) });
    expect(proved).toMatchObject([{ type: "replace_selector", change: { target: "#go" } }]);
  });
});

describe("no patch hides it", () => {
  test.each([
    ["the renamed button is dead", lobby(button("Start", ""))],
    ["the renamed button leads elsewhere", lobby(button("Start", "this.after('Oops')"))],
    ["only something destructive would lead on", lobby(button("Delete save"))],
  ])("when %s", async (_, page) => {
    const { outcome, report, proved } = await heal(page);
    expect([outcome, report.steps[0].status, proved]).toEqual(["broken step-failed", "failed", []]);
  });

  test("when nothing can show that the renamed button works", async () => {
    const ticking = lobby(
      `${button("Start", "")}<p id=clock></p>`,
      "setInterval(() => { clock.textContent = Date.now(); }, 300)",
    );
    const { decisions } = await heal(ticking, "- click_by_text: { text: Play, timeout_ms: 1000 }\n");
    expect(decisions).toEqual(["replace_text review"]);
  });

  test("when it leaves the old screen for another than before, and nothing later is looked for", async () => {
    const source =
      "- click_by_text: { text: Play, timeout_ms: 1000 }\n- expect_text: { text: Options, absent: true }\n";
    const leadingTo = (does) => heal(lobby(button("Start", does)), source, { before: PLAY });
    const [same, other] = [
      await leadingTo("enter()"),
      await leadingTo("menu.outerHTML = '<p id=shop>Gems</p>'"),
    ];
    expect([same.decisions, other.decisions, other.outcome]).toEqual([
      ["replace_text adopt"],
      ["replace_text discard"],
      "broken step-failed",
    ]);
  });

  test("when the synonym stood beside the target all along", async () => {
    const beside = button("Start", "enter()", "other");
    const { outcome } = await heal(lobby(beside), steps(), { before: lobby(button("Play") + beside) });
    expect(outcome).toBe("broken step-failed");
  });

  test("when the patch was rejected, or the text is an expectation", async () => {
    const { proved } = await heal(lobby(button("Start")));
    const runs = await Promise.all([
      heal(lobby(button("Start")), steps(), { context: { refused: proved.map(patchKey) } }),
      heal(PLAY.replace("Score", "Scores")),
    ]);
    expect(runs.map(({ outcome }) => outcome)).toEqual(["broken step-failed", "broken step-failed"]);
  });

  test("and a password is not typed into a field that it was not meant for", async () => {
    const page = lobby("<label>Passcode <input type=password oninput=\"fetch('/typed')\"></label>");
    const { decisions, site } = await heal(
      page,
      "- set_value: { label: Password, value: hunter22, timeout_ms: 1000 }\n",
    );
    expect([decisions, site.requests.includes("/typed")]).toEqual([["replace_text block"], false]);
  });
});
