import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTemplate } from "../template/parse";
import { anchorOf, applyPatch, forSharing, patchedSteps, revertPatch } from "./apply";

const stepsOf = (source) => parseTemplate(source).template!.steps;

function patchOf(source, index, edit) {
  const steps = stepsOf(source);
  const change = edit.change ?? {};
  const was = Object.fromEntries(Object.entries(steps[index]).filter(([name]) => name in change));
  return {
    type: "replace_text",
    index,
    anchor: anchorOf(steps, index),
    was,
    insert: null,
    ...edit,
    change,
  } as any;
}

const SOURCE = `# Into the lobby
name:   Guest
steps:
    # The big green one
    - click_by_text: { text: Play, role: button }   # stays
    - set_value:
        label: "Nick"   # and this
        value: Ana

    - press: Space
    - submit
`;

test("a patch changes only its own characters", () => {
  const changed = (index, change) => applyPatch(SOURCE, patchOf(SOURCE, index, { change })).source;
  expect(changed(0, { text: "Start" })).toBe(SOURCE.replace("text: Play", "text: Start"));
  expect(changed(1, { label: "Name" })).toBe(SOURCE.replace('"Nick"', '"Name"'));
  expect(changed(1, { timeout_ms: 9000 })).toBe(SOURCE.replace("Ana\n", "Ana\n        timeout_ms: 9000\n"));
  expect(changed(3, { text: "確定" })).toBe(SOURCE.replace("- submit", "- submit: { text: 確定 }"));
  expect(applyPatch(SOURCE, patchOf(SOURCE, 0, { insert: { op: "wait", ms: 5 } })).source).toBe(
    SOURCE.replace("    # The big", "    - wait: { ms: 5 }\n    # The big"),
  );
});

test("a patch follows its step into an edited template, or says why it cannot", () => {
  const patch = patchOf(SOURCE, 0, { change: { text: "Start" } });
  const moved = SOURCE.replace("steps:\n", "steps:\n    - wait: 5\n");
  expect(applyPatch(moved, patch).source).toBe(moved.replace("text: Play", "text: Start"));
  expect(applyPatch(SOURCE.replace("Play", "Go"), patch).stale).toMatch(/changed or removed/);
  expect(applyPatch(SOURCE.replace("press: Space", "click_by_text: Play"), patch).stale).toMatch(
    /changed or removed/,
  );
  const wait = patchOf(SOURCE, 2, { change: { timeout_ms: 20000 } });
  expect(applyPatch(SOURCE.replace("Space", "{ key: Space, timeout_ms: 7 }"), wait).stale).toMatch(
    /timeout_ms/,
  );
});

test("for a shared template, renames add up, and each can be taken out alone", () => {
  const [start, begin] = ["Start", "Begin"].map(
    (text) => forSharing(patchOf(SOURCE, 0, { change: { text } }))!,
  );
  const both = applyPatch(applyPatch(SOURCE, start).source!, begin).source!;
  expect(stepsOf(both)[0]).toMatchObject({ text: "Play", fallback: { synonyms: ["Start", "Begin"] } });
  const one = revertPatch(both, start).source!;
  expect(stepsOf(one)[0]).toMatchObject({ fallback: { synonyms: ["Begin"] } });
  expect(revertPatch(one, begin).source).toBe(SOURCE);
});

const LAYOUTS = [
  SOURCE,
  "- click_by_text: Play # one\n- clickByText:\n    text: 'Play'\n    timeout-ms: 500\n- play\n",
  '{\n  "steps": [\n    { "click_by_text": { "text": "Play" } },\n    { "confirm": {} }\n  ]\n}\n',
  "steps: [{ click_by_text: Play }, play]",
  "steps:\n- click_by_text:\n    text: >-\n      Play\n    fallback:\n      synonyms:\n        - Go\n- play:\n",
];

test("in any layout, with any text, a patch gives the steps that were proved, once, and can be reverted", () => {
  const text = fc
    .oneof(
      fc.string({ minLength: 1 }),
      fc.constantFrom("a: b", "#1", "- x", "[ok], {go}", "確定", "true", "*a", 'it\'s "so"'),
    )
    .filter((words) => words.trim() === words && words !== "" && !words.includes("${"));
  const edit = fc.oneof(
    text.map((words) => ({ change: { text: words } })),
    text.map((words) => ({ change: { fallback: { synonyms: [words] } } })),
    text.map((words) => ({ change: { selector_on: { mobile: words } } })),
    fc.integer({ min: 20000, max: 60000 }).map((ms) => ({ change: { timeout_ms: ms } })),
    text.map((words) => ({ insert: { op: "dismiss", text: words } })),
  );
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), edit, (source, made) => {
      const patch = patchOf(source, 0, made);
      const expected = patchedSteps(stepsOf(source), [patch]);
      patch.anchor.names.push(anchorOf(expected, Number("insert" in made)).names[0]);
      const patched = applyPatch(source, patch).source!;
      expect(stepsOf(patched)).toEqual(expected);
      expect(patched.match(/# .*/g) ?? []).toEqual(expect.arrayContaining(source.match(/# .*/g) ?? []));
      expect(applyPatch(patched, patch).source).toBe(patched);
      expect(stepsOf(revertPatch(patched, patch).source)).toEqual(stepsOf(source));
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("a step that shares its arguments with another by a YAML anchor is left alone", () => {
  const source = "- click_by_text: &it { text: Play }\n- press: Space\n- click_by_text: *it\n";
  expect(applyPatch(source, patchOf(source, 0, { change: { text: "Start" } })).stale).toMatch(/in place/);
});
