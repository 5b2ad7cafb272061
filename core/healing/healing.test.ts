import { expect, test } from "vitest";
import { drawnNode } from "../engine/snapshot";
import { waysOut } from "./dialogs";
import { FILLERS, MEANINGS } from "./lexicon";
import { matchesFor } from "./match";
import { compareOutcome, outcomeOf } from "./outcome";
import { decide, riskOf } from "./policy";
import { sensitiveIn } from "./sensitive";
import { healingContext } from "./settings";
import { sightingOf } from "./sighting";
import { objectionTo, similarity } from "./similarity";
import { longerWait } from "./waits";

test("no phrase has two meanings", () => {
  const phrases = [FILLERS, ...Object.values(MEANINGS)].flatMap((list) => [...new Set(list.split("|"))]);
  expect(phrases.filter((phrase, index) => phrases.indexOf(phrase) < index)).toEqual([]);
});

test.each([
  ...["提出", "確定", "送出", "実行", "決定", "Submit", "ＯＫ", "送信する"].map((word) => ["送信", word]),
  ...["取消", "中止", "Cancel"].map((word) => ["キャンセル", word]),
  ...["Start", "スタート", "ゲームスタート", "Jugar ahora", "▶", "Begin adventure", "开始游戏"].map(
    (word) => ["Play", word],
  ),
  ["Join room", "Enter the room"],
  ["Colour", "Color"],
])("%s may become %s", (from, to) => {
  expect(similarity(from, to)).toBeGreaterThanOrEqual(0.75);
  expect(objectionTo(from, to)).toBeNull();
});

test.each([
  ["送信", "キャンセル"],
  ["Cancel", "OK"],
  ["Accept", "同意しない"],
  ["Play", "Play later"],
  ["Play", "How to play"],
  ["Play", "Play trailer"],
  ["Start", "Start over"],
  ["Start", "Start free trial"],
  ["Play", "Play for $1.99"],
  ["Log in", "Log out"],
  ["Log in", "Sign up"],
  ["Light fire", "Delete save"],
  ["Level 1", "Level 2"],
  ["Easy", "Hard"],
  ["Name", "Your email"],
])("%s never becomes %s", (from, to) => expect(objectionTo(from, to)).not.toBeNull());

test("a workspace's own synonyms count, but never toward a destructive action", () => {
  const own = [["Play", "Saddle up", "Delete all"]];
  expect([similarity("Play", "Saddle up"), similarity("play", "SADDLE UP!", own)]).toEqual([0, 0.95]);
  expect(objectionTo("Play", "Delete all", own)).toMatch(/destructive/);
});

const menu = (...texts) =>
  texts.map((text, row) => ({
    ...drawnNode("canvas", text, { x: 100, y: 100 + 50 * row, width: 120, height: 40 }, row),
    tag: "button",
    aria_role: "button",
    path: [0, 1, row],
  }));
const scene = (nodes) => ({ url: "http://game/", nodes, pictureOf: () => null });

function best(before, after, context = {}) {
  const nodes = before && menu(...before);
  const last =
    nodes &&
    sightingOf(
      nodes.find(({ text }) => text === "Play"),
      nodes,
    );
  const target = { kind: "text", argument: "text", value: "Play", mode: "click" } as const;
  const [match] = matchesFor(
    { target, isOnlySeen: false, last },
    scene(menu(...after)),
    healingContext(context),
  );
  return match && `${match.node.text}, ${match.confidence >= 0.85 ? "sure" : "unsure"}`;
}

test.each([
  ["a synonym", ["Play", "Options"], ["Start", "Options"], "Start, sure"],
  ["a synonym, with no earlier run", undefined, ["Options", "Start"], "Start, sure"],
  ["two synonyms", undefined, ["Start", "Begin"], "Start, unsure"],
  ["unknown words in its place", ["Play", "Options"], ["Saddle up", "Options"], "Saddle up, unsure"],
  ["a translated menu", ["Help", "Play"], ["Súgó", "Játék"], "Játék, unsure"],
  [
    "a counter beside it that has moved on",
    ["Play", "Fps: 19", "Fps: 52"],
    ["Saddle up", "Fps: 60"],
    "Saddle up, unsure",
  ],
  ["a sentence with one known word of another meaning", ["Play"], ["Count me in"], "Count me in, unsure"],
  ["a synonym that stood beside it", ["Play", "Start"], ["Start"], undefined],
  ["a neighbour that was renamed as it went", ["Play", "Extras"], ["Bonus"], undefined],
  ["something destructive in its place", ["Play", "Options"], ["Erase", "Options"], undefined],
  ["a variable's name", ["Play"], [`Start \${PASSWORD}`], undefined],
])("with %s, the match for Play is right", (_, before, after, expected) =>
  expect(best(before, after)).toBe(expected),
);

test.each([
  ["play", "play", 1],
  ["play", "gift", 0],
  // A framework counts these out, so they say nothing either way.
  ["_r_1_", "_r_2_", 1],
])("unknown words in the place of #%s, on #%s, make %i matches", (was, now, count) => {
  const [before, after] = [
    ["Play", was],
    ["Saddle up", now],
  ].map(([text, id]) => menu(text).map((node) => ({ ...node, attributes: { id } })));
  const target = { kind: "text", argument: "text", value: "Play", mode: "click" } as const;
  const lost = { target, isOnlySeen: false, last: sightingOf(before[0], before) };
  expect(matchesFor(lost, scene(after), healingContext({}))).toHaveLength(count);
});

const parts = (ids) => menu(...ids.split(" ")).map((node) => ({ ...node, attributes: { id: node.text } }));

test.each([
  ["title play", "title board", "title start", "title board", "same"],
  ["title play", "title board", "title play", "title shop", "other"],
  // Only the frame counter has come, as it does without a click.
  ["title play", "title fps", "title play", "title play fps", "other"],
  ["title mute", "title mute", "title mute", "title mute", "unknown"],
  ["title mute", "title mute", "title mute", "goodbye", "other"],
])("a step that led from %s to %s, and now from %s to %s, is %s", (a, b, c, d, expected) =>
  expect(compareOutcome(outcomeOf(parts(a), parts(b)), parts(c), parts(d))).toBe(expected),
);

test("an icon with no name closes a dialog only from its corner", () => {
  const icon = (x, y) => ({ ...menu("")[0], path: [0, 1, 9], bbox: { x, y, width: 20, height: 20 } });
  const ways = (button) =>
    waysOut(scene([...menu("Better in the app", "Download"), button]), undefined, true);
  expect([ways(icon(300, 80)).length, ways(icon(150, 220)).length]).toEqual([1, 0]);
});

test("a pattern that has held ranks higher", () => {
  expect(best(undefined, ["Start", "Begin"], { trusted: ["play → begin"] })).toMatch(/^Begin/);
});

test("a dialog is closed by its most harmless button", () => {
  const ways = waysOut(scene(menu("Buy now", "Accept all", "Reject all", "Privacy")), undefined, true);
  expect(ways.map(({ button }) => button.text)).toEqual(["Reject all", "Accept all"]);
});

test("the opposite of a lost target, in its place, is not pressed as if it closed a dialog", () => {
  const before = menu("Agree");
  const after = [...menu("Disagree"), drawnNode("canvas", "Read this first", before[0].bbox, 1)];
  expect(waysOut(scene(after), sightingOf(before[0], before), false)).toEqual([]);
});

const edit = (given = {}) =>
  ({ type: "replace_text", change: {}, touches: [], confidence: 0.9, ...given }) as any;

test.each([
  [{}, "low"],
  [{ change: { timeout_ms: 30000 } }, "low"],
  [{ change: { timeout_ms: 30001 } }, "medium"],
  [{ confidence: 0.69 }, "medium"],
  [{ change: { selector_on: { mobile: "#a" } } }, "medium"],
  [{ type: "add_step" }, "medium"],
  [{ type: "add_step", confidence: 0.6 }, "high"],
  [{ type: "delete_step" }, "high"],
  [{ touches: ["url"] }, "high"],
])("the risk of %j is %s", (given, risk) => expect(riskOf(edit(given))).toBe(risk));

test.each([
  [{}, {}, 2, "adopt", /low/],
  [{}, {}, 3, "review", /3 automatic/],
  [{ confidence: 0.84 }, {}, 0, "review", /under 0.85/],
  [{}, { autopilot: false }, 0, "review", /Autopilot/],
  [{}, { low_risk_auto: false }, 0, "review", /low-risk/],
  [{}, { windowOpen: false }, 0, "review", /window/],
  [{ type: "add_step" }, {}, 0, "review", /medium/],
  [{ touches: ["security"] }, {}, 0, "block", /security field/],
  [{ touches: ["file"] }, { block_high_risk: false }, 0, "review", /high/],
])("%j under %j after %i changes: %s", (given, policy, made, action, reason) => {
  expect(decide(edit(given), healingContext({ autopilot: true, ...policy }), made)).toEqual({
    action,
    reason: expect.stringMatching(reason),
  });
});

test("security fields, addresses and files are noticed", () => {
  const set = (label, value = "x") => ({ op: "set_value", label, value }) as const;
  const [upload] = menu("Avatar").map((node) => ({ ...node, attributes: { type: "file" } }));
  expect([
    sensitiveIn(set("Nick"), false),
    sensitiveIn(set("Nick"), true),
    sensitiveIn(set("Contraseña"), false),
    sensitiveIn(set("Server", "wss://a.example"), false),
    sensitiveIn(set("Picture"), false, null, upload),
  ]).toEqual([[], ["security"], ["security"], ["url"], ["file"]]);
});

test("a wait is doubled, multiplied for known causes, and capped", () => {
  const ms = (from, device = "desktop", isThrottled = false, peakHours = false) =>
    longerWait(from, { device, isThrottled } as any, healingContext({ peakHours }))?.ms;
  expect([ms(5000), ms(5000, "mobile"), ms(5000, "desktop", true), ms(5000, "desktop", false, true)]).toEqual(
    [10000, 18000, 20000, 15000],
  );
  expect([ms(10000, "mobile", true), ms(60000)]).toEqual([60000, undefined]);
});
