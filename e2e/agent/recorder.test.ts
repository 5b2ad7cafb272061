import { expect, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { writeTemplate } from "@/core/template/write";
import { recordRoute } from "@/server/agent/record-route";
import { check, loopbackEgress, memoryFiles, shareBrowser, shared, site } from "./harness";

shareBrowser();

const place = (top) => `style="position:fixed;left:0;top:${top}px;width:512px;height:60px"`;
const click = (y) => ({ type: "click", x: 0.25, y: y / 768 });
const type = (text) => ({ type: "text", text });
const key = (name) => ({ type: "key", key: name });

/** Makes the inputs once the page has said that it is there. `told` is all that the person's browser was sent. */
async function record(page, inputs) {
  const served = await site({ "/": `<!doctype html>${page}<script>fetch("/ready")</script>` });
  const told: any[] = [];
  const template = await recordRoute({
    browser: shared.browser,
    url: served.url,
    egress: await loopbackEgress(),
    files: memoryFiles(),
    nextInput: () => (served.requests.includes("/ready") ? inputs.shift() : undefined),
    isOver: () => inputs.length === 0,
    onTemplate: (...news) => told.push(news),
  });
  return { template, told, served, steps: template.steps.filter(({ op }) => op !== "wait").slice(0, -1) };
}

test("what a person clicks and types is recorded by name, with no password in it", async () => {
  const { template, steps } = await record(
    `<input aria-label="Name" ${place(0)}><input placeholder="Password" type="password" ${place(100)}><button ${place(200)} onclick="remove()">Go</button>`,
    [
      click(30),
      type("Anx"),
      key("Backspace"),
      type("a"),
      key("Tab"),
      type("hunter2"),
      click(230),
      click(600),
    ],
  );
  expect(template.secrets).toEqual(["PASSWORD"]);
  expect(steps).toEqual([
    { op: "set_value", label: "Name", value: "Ana" },
    { op: "set_value", label: "Password", value: `\${PASSWORD}` },
    { op: "click_by_text", text: "Go" },
    { op: "click", target: "at:256,600" },
  ]);
});

test("a password stays secret once it is shown, and a PIN has a variable of its own", async () => {
  const { template, steps, told } = await record(
    `<input id="word" aria-label="Magic word" type="password" ${place(0)}><button ${place(100)} onclick="word.type = 'text'">Show</button>
    <input aria-label="Room PIN" type="password" ${place(200)}><input aria-label="Door PIN" ${place(300)}>`,
    [
      click(30),
      type("hun"),
      click(130),
      click(30),
      type("ter2"),
      click(230),
      type("4711"),
      click(330),
      type("0815"),
    ],
  );
  expect(template.secrets).toEqual(["MAGIC_WORD", "ROOM_PIN", "DOOR_PIN"]);
  expect(steps.map((step) => step.value ?? step.text)).toEqual(
    ["MAGIC_WORD", "", "MAGIC_WORD", "ROOM_PIN", "DOOR_PIN"].map((name) => (name ? `\${${name}}` : "Show")),
  );
  expect(JSON.stringify(told)).not.toMatch(/hun|ter2|4711|0815/);
});

test("what is typed into a canvas becomes a variable, and a single key does not", async () => {
  const { steps, told } = await record('<canvas width="900" height="700"></canvas>', [
    ...["hu", "nx"].map(type),
    key("Backspace"),
    type("ter2"),
    key("Enter"),
    type("4711"),
    key("Enter"),
    type("y"),
  ]);
  expect(steps.map((step) => step.text ?? step.key)).toEqual([
    `\${TYPED}`,
    "Enter",
    `\${TYPED_2}`,
    "Enter",
    "y",
  ]);
  expect(JSON.stringify(told)).not.toMatch(/hu|ter2|4711/);
});

test("scrolls and a choice from a native drop-down are recorded, and can be taken again", async () => {
  const scroll = { type: "scroll", pixels: 400 };
  const { template, steps, told, served } = await record(
    `<body style="margin:0;height:3000px"><select id="server" aria-label="Server" ${place(0)}><option>Asia<option disabled>Moon<option>Europe</select>
    <div style="position:absolute;top:1000px;width:900px;height:100px;background:teal" onclick="document.body.append('Joined ' + server.value)"></div>
    <p ${place(500)}>Lobby</p>`,
    [click(30), { type: "choose", index: 2 }, scroll, scroll, click(250)],
  );
  expect(told[0][1]).toEqual({
    label: "Server",
    options: [
      { index: 0, text: "Asia" },
      { index: 2, text: "Europe" },
    ],
  });
  expect(steps).toEqual([
    { op: "choose_option", label: "Server", option: "Europe" },
    { op: "scroll", direction: "down", pixels: 800 },
    { op: "click", target: "at:256,250" },
  ]);
  const again = [...template.steps.slice(0, -1), { op: "expect_text", text: "Joined Europe" }];
  const { report } = await check(served, {
    template: parseTemplate(writeTemplate({ steps: again })).template,
  });
  expect(report.steps.at(-1)?.status).toBe("passed");
});
