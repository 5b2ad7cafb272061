import fc from "fast-check";
import { expect, test } from "vitest";
import { type Lane, prioritiesFor } from "./fair-order";

/** Takes jobs as pg-boss does: by priority, and then by age. */
function modelQueue() {
  const jobs: { workspace: string; lane: Lane; priority: number }[] = [];
  return {
    add(workspace: string, lane: Lane, count = 1) {
      const waiting = jobs.map((job) => ({
        lane: job.lane,
        own: job.workspace === workspace,
        count: 1,
        highest: job.priority,
        lowest: job.priority,
      }));
      jobs.push(...prioritiesFor(count, lane, waiting).map((priority) => ({ workspace, lane, priority })));
      jobs.sort((a, b) => b.priority - a.priority);
    },
    take: (count: number) =>
      jobs
        .splice(0, count)
        .map(({ workspace }) => workspace)
        .join(""),
  };
}

test("one run waits for at most one of each other workspace's, whatever came before", () => {
  const step = fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(200), fc.nat(150));
  const property = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    const queue = modelQueue();
    for (const [workspace, added, taken] of steps) {
      queue.add(workspace, "routine", added);
      queue.take(taken);
    }
    queue.add("z", "routine");
    expect(queue.take(4)).toContain("z");
  });
  fc.assert(property, { seed: 4 });
});

test("500 runs started by hand keep their rank only for the first twenty", () => {
  const queue = modelQueue();
  for (let count = 0; count < 500; count++) queue.add("a", "api");
  queue.add("z", "routine");
  queue.add("a", "hand");
  expect(queue.take(24)).toBe(`${"a".repeat(22)}za`);
});
