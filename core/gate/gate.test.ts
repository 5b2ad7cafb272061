import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { report } from "@/e2e/support/runs";
import { withVariants } from "../checks/variant-results";
import { FINDING_CODES } from "../evidence/finding-codes";
import { readAmount } from "../values/amount";
import { parseSettings } from "../yaml/parse-settings";
import { statusOfReport, withApproval, withGate } from "./apply-gate";
import { GATE } from "./gate";

const note = (code, details = []) => ({
  code,
  severity: "note",
  message: "",
  fix: "",
  evidence: [],
  details,
});

function compared(bytes, comparison = {}, findings = []) {
  const plain = report("playable");
  const base = { changes: [], pictures: [{}], baseline: { ...plain.metrics, bytes: 1e6 } };
  return {
    ...plain,
    findings,
    metrics: { ...plain.metrics, bytes },
    comparison: { ...base, ...comparison },
  } as any;
}
const statuses = (checked, gate) => withGate(checked, gate).gate!.rules.map(({ status }) => status);

test.each([
  ["2 MB", 2e6, "pass"],
  ["2 MB", 2e6 + 1, "fail"],
  ["1,5mb", 1.6e6, "fail"],
  ["1 MiB", 2 ** 20, "pass"],
  ["+10%", 1.1e6, "pass"],
  ["+10%", 1.11e6, "fail"],
  ["+ 200 kB", 1.3e6, "fail"],
  ["2 MB", null, "unchecked"],
])("a budget of %s with %d bytes: %s", (bytes, measured, status) => {
  expect(statuses(compared(measured), GATE.parse({ bytes }))).toEqual([status]);
});

test("what needs a baseline, or a part of the game that was not reached, is unchecked and never a pass", () => {
  const gate = {
    fail_on: ["new-error"],
    bytes: "+1%",
    new_errors: 0,
    lost_places: 0,
    approve_pictures: true,
  };
  expect(statuses(report("playable"), gate)).toEqual(Array(5).fill("unchecked"));
  expect(statuses(compared(1e6, { newErrors: [] }), gate)).toEqual([
    "pass",
    "pass",
    "pass",
    "unchecked",
    "pass",
  ]);
  expect(statuses(compared(1e6, { lostPlaces: ["Level 2"] }), { lost_places: 0 })).toEqual(["fail"]);
});

test("a failure goes before not knowing, and that before waiting", () => {
  const changed = compared(3e6, {}, [note("visual-change", ["Play: 4% of the picture"])]);
  const waiting = withGate(changed, { approve_pictures: true });
  expect([waiting, withApproval(waiting)].map(statusOfReport)).toEqual(["waiting", "passed"]);
  expect(statusOfReport(withApproval(withGate(changed, { approve_pictures: true, bytes: "1 MB" })))).toBe(
    "failed",
  );
  expect(withVariants(waiting, [["adblock", report("inconclusive")]]).gate!.status).toBe("unknown");
  expect(statusOfReport(withGate(report("broken"), { bytes: "1 GB" }))).toBe("failed");
  expect(
    [undefined, ["degraded"]].map((fail_on) =>
      statusOfReport(withGate(report("degraded"), { fail_on } as any)),
    ),
  ).toEqual(["passed", "failed"]);
});

test("a note in another browser fails the gate that names it, and its size fails no budget", () => {
  const gate = GATE.parse({ fail_on: "new-error", bytes: "2 MB" });
  const firefox = withGate(compared(9e6, {}, [note("page-error"), note("new-error")]), gate, {
    isFurther: true,
  });
  const { rules } = withVariants(withGate(compared(1e6), gate), [["firefox", firefox]]).gate!;
  expect(rules.filter(({ status }) => status === "fail")).toMatchObject([
    { rule: "No new-error, for players in Firefox" },
  ]);
});

test("a gate's file reads the same as people type it, or says what is unclear", () => {
  const clean = { fail_on: ["degraded", "new-error"], time_to_play: "3 s", approve_pictures: true };
  for (const text of [
    "fail_on: [degraded, new-error]\ntime_to_play: 3 s\napprove_pictures: true",
    "\ufeffFail on: Degraded; New error\r\n\r\ntimeToPlay: 3 s\r\napprove-pictures: Yes\r\n",
    JSON.stringify(clean),
  ])
    expect(parseSettings(text, GATE).settings).toEqual(clean);
  const faults = [
    "bytes: 1,500 kB",
    "frame_cost: 8",
    "bytes: 10%",
    "memory: 3 s",
    "byte: 1 MB",
    "new_errors: -1",
  ];
  expect(faults.map((text) => parseSettings(text, GATE).fault)).toEqual(
    [/comma/, /unit/, /growth/, /unit/, /byte/, /whole number/].map((words) => expect.stringMatching(words)),
  );
});

test("any amount is read back as it was written", () => {
  const units = fc.constantFrom(["B", 1], ["kB", 1e3], ["MB", 1e6], ["mib", 2 ** 20]);
  fc.assert(
    fc.property(
      fc.nat(99_999),
      units,
      fc.constantFrom("", " "),
      fc.constantFrom(".", ","),
      (tenths, [unit, worth], gap, mark) => {
        const text = `${Math.floor(tenths / 10)}${mark}${tenths % 10}${gap}${unit}`;
        expect(readAmount(text, "size")!.value).toBeCloseTo((tenths / 10) * Number(worth));
      },
    ),
    { seed: 1 },
  );
});

test("the manual has every code that a gate can name", () => {
  const manual = readFileSync("docs/findings.md", "utf8");
  expect(FINDING_CODES.filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});

test("a count in quotes is that number", () => {
  expect(parseSettings('new_errors: "2"', GATE).settings).toEqual({ new_errors: 2 });
});
