import { expect, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

test("a game that is played by typing gets its keys back", async () => {
  const story = `<title>Text game</title><pre id=story>Play by typing.\n</pre><input id=line>
    <script>line.onkeydown = (e) => { if (e.key === "Enter") { story.append(line.value + "?\\n"); line.value = ""; } }</script>`;
  const pages = {
    "/": '<iframe src="/game" style="margin:40px" width=800 height=600></iframe>',
    "/game": story,
  };
  const { outcome, inputs } = await check(pages, { circumstances: { condition: "refocus" } });
  expect([outcome, inputs]).toEqual(["playable", ["Typed text"]]);
});

test("an earlier visit takes the template's steps, and so finds a save that lies behind them", async () => {
  const game = arcade({
    body: '<input aria-label="Code" id=code style="position:fixed;top:0"><button id=enter style="position:fixed;top:30px">Join</button>',
    setup: `ready = false; enter.onclick = () => { if (code.value === "4711") { ready = true; enter.remove(); code.remove(); } };
      var begin = start; start = () => { JSON.parse(localStorage.getItem("slot")); begin(); }`,
    eachFrame: 'localStorage.setItem("slot", {})',
  });
  const { template } = parseTemplate(
    'steps: [{ set_value: { label: Code, value: "4711" } }, { click_by_text: Join }, { play: {} }]',
  );
  const { outcome } = await check(game, { template, circumstances: { condition: "returning" } });
  expect(outcome).toBe("broken save-broken");
});
