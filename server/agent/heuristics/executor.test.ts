import { expect, test } from "vitest";
import { CLICKER, GENERIC, heuristicsFor, PLATFORMER, PUZZLE } from "./catalogue";
import { executeHeuristic } from "./executor";
import { heuristicFromControls } from "./from-controls";
import { resolveTarget } from "./targets";

const SURFACE = { x: 100, y: 100, width: 400, height: 200 };

/** A game in which the given gestures have the given outcomes, and three effects prove play. */
function stageWhere(outcomeOf, boxes = []) {
  const stage = {
    surface: SURFACE,
    interrupted: false,
    made: [] as any[],
    waited: [] as number[],
    shots: [] as string[],
    hits: 0,
    locate: async () => boxes,
    async attempt(gesture) {
      stage.made.push(gesture);
      const outcome = outcomeOf(gesture, stage);
      stage.hits += Number(outcome === "control");
      return outcome;
    },
    wait: async (frames) => void stage.waited.push(frames),
    screenshot: async (label) => void stage.shots.push(label),
    proof: () => ({
      sustained: stage.hits >= 3,
      confidence: Math.min(99, 31 * stage.hits),
      reasoning: `${stage.hits} effects`,
    }),
  };
  return stage;
}

const heuristicOf = (actions) => ({ name: "test", triggers: [], actions, evaluate: { repeatAfterMs: [] } });

test.each([
  ["A side-scrolling game: run and jump", ["platformer", "generic"]],
  ["Cookie Clicker: idle upgrades", ["clicker", "generic"]],
  ["canvas Match three tiles in a grid", ["puzzle", "platformer", "generic"]],
  ["A brunch on the staple", ["generic"]],
])("%s suits %j", (words, names) => {
  expect(heuristicsFor(words).map(({ name }) => name)).toEqual(names);
});

test("a later heuristic does not repeat an earlier one's inputs", () => {
  const [, generic] = heuristicsFor("canvas");
  expect(generic.actions.flatMap(({ key }) => key ?? [])).toEqual(["Enter", "KeyZ", "KeyX"]);
});

test.each([PLATFORMER, CLICKER, PUZZLE, GENERIC])(
  "$name has no confidence in a game that ignores it",
  async (heuristic) => {
    const stage = stageWhere(() => "none");
    expect(await executeHeuristic(heuristic, stage)).toMatchObject({ success: false, confidence: 0 });
    expect(stage.made).toHaveLength(heuristic.actions.filter(({ type }) => type !== "wait").length);
  },
);

test("the one input that works is repeated until it proves play", async () => {
  const stage = stageWhere(({ input }) => (input === "Space" ? "control" : "none"));
  expect(await executeHeuristic(PLATFORMER, stage)).toMatchObject({
    success: true,
    confidence: 93,
    reasoning: "3 effects",
  });
  expect(stage.made.filter(({ input }) => input === "Space")).toHaveLength(3);
});

test("a heuristic stops at proof, unless it is thorough", async () => {
  const controls = ["KeyW", "KeyA", "KeyS", "KeyD"].map((input) => ({ kind: "key", input }));
  const count = async (thorough) =>
    (
      await executeHeuristic(
        heuristicFromControls("x", controls, thorough),
        stageWhere(() => "control"),
      )
    ).actions.length;
  expect([await count(false), await count(true)]).toEqual([3, 4]);
});

test("a step to another screen, or an interruption, ends the heuristic", async () => {
  expect(
    (
      await executeHeuristic(
        GENERIC,
        stageWhere(() => "advanced"),
      )
    ).actions,
  ).toHaveLength(1);
  const interrupted = stageWhere((_, stage) => {
    stage.interrupted = true;
    throw new Error("Out of time");
  });
  expect((await executeHeuristic(GENERIC, interrupted)).actions).toEqual([
    { action: "keyboard", outcome: "failed", error: "Out of time" },
  ]);
});

test("one failed action does not stop the rest, and each delay is kept", async () => {
  const stage = stageWhere(({ input }) => {
    if (input === "Nonsense") throw new Error("Unknown key");
    return "none";
  });
  const { actions } = await executeHeuristic(
    heuristicOf([
      { type: "keyboard", key: "Nonsense" },
      { type: "keyboard", key: "Space", holdMs: 500, delayMs: 100 },
      { type: "wait", ms: 1000 },
      { type: "screenshot", label: "After" },
    ]),
    stage,
  );
  expect(actions.map(({ outcome }) => outcome)).toEqual(["failed", "none", "done", "done"]);
  expect(stage.made[1].inputs.at(-1).frame).toBe(30);
  expect([stage.waited, stage.shots]).toEqual([[6, 60], ["After"]]);
});

test("a mouse move is repeated in new places, where a hover effect would not show", async () => {
  const stage = stageWhere(() => "control");
  await executeHeuristic(heuristicFromControls("x", [{ kind: "move", input: "center" }]), stage);
  expect(new Set(stage.made.map(({ label }) => label)).size).toBe(3);
});

test("gestures given beforehand come first", async () => {
  const stage = stageWhere(({ kind }) => (kind === "drag" ? "control" : "none"));
  const first = { kind: "drag", input: "x", label: "Drag", inputs: [], frames: 1 };
  const result = await executeHeuristic(
    heuristicFromControls("x", [{ kind: "touch", input: "center" }]),
    stage,
    [first],
  );
  expect(stage.made.map(({ kind }) => kind)).toEqual(["drag", "click", "drag", "drag"]);
  expect(result.success).toBe(true);
});

const BOXES = [
  { x: 0, y: 0, width: 10, height: 10 },
  { x: 20, y: 20, width: 40, height: 40 },
];

test.each([
  ["center", [], undefined, { x: 300, y: 200 }],
  ["offset:100,-50", [], undefined, { x: 400, y: 150 }],
  ["offset:9000,-9000", [], undefined, { x: 496, y: 104 }],
  [".nothing", [], undefined, { x: 303, y: 202 }],
  [".tile", BOXES, undefined, { x: 43, y: 42 }],
  [".tile", BOXES, 2, { x: 6, y: 6 }],
])("the target %s", async (target, boxes, nth, point) => {
  expect(await resolveTarget(target, SURFACE, async () => boxes, nth)).toEqual(point);
});
