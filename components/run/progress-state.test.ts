import { expect, test } from "vitest";
import type { ProgressEvent } from "@/core/evidence/progress";
import { mergeEvents, phaseStates, unbrokenSeq } from "./progress-state";

const events = (...steps: string[]) =>
  steps.map((step, index) => {
    const [phase, status] = step.split(" ");
    return { seq: index + 1, elapsedMs: index * 100, phase, status } as ProgressEvent;
  });
const statuses = (list: ProgressEvent[]) => phaseStates(list).map(({ status }) => status);

test("catching up starts from the first gap, and repeats are dropped", () => {
  const [one, two, three, four] = events(
    "load started",
    "load completed",
    "discovery started",
    "discovery failed",
  );
  const merged = mergeEvents([four!, one!], [two!, one!]);
  expect(merged).toEqual([one, two, four]);
  expect(unbrokenSeq(merged)).toBe(2);
  expect(unbrokenSeq(mergeEvents(merged, [three!]))).toBe(4);
});

test("phases follow the events, and start over when the run does", () => {
  expect(statuses(events("load in_progress"))).toEqual(["waiting", "waiting", "waiting", "waiting"]);
  const first = [
    "load started",
    "load completed",
    "discovery started",
    "discovery failed",
    "evaluation started",
  ];
  expect(statuses(events(...first))).toEqual(["completed", "failed", "waiting", "running"]);
  expect(phaseStates(events(...first))[0]?.durationMs).toBe(100);
  expect(statuses(events(...first, "load started"))).toEqual(["running", "waiting", "waiting", "waiting"]);
});
