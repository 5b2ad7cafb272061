import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { progress } from "@/e2e/support/runs";
import { ProgressThrottle } from "./progress-throttle";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function throttled(intervalMs = 5000) {
  const sent: string[] = [];
  const throttle = new ProgressThrottle(intervalMs, ({ message }) =>
    sent.push(`${message} at ${Date.now()}`),
  );
  const push = (message: string, status: any = "in_progress") => throttle.push(progress({ message, status }));
  return { sent, push, throttle };
}

test("a stream of progress gives its latest message once in each interval", () => {
  const { sent, push } = throttled();
  for (let second = 0; second < 12; second++) {
    push(`step ${second}`);
    vi.advanceTimersByTime(1000);
  }
  vi.advanceTimersByTime(20_000);
  push("after a quiet spell");
  expect(sent).toEqual([
    "step 4 at 5000",
    "step 9 at 10000",
    "step 11 at 15000",
    "after a quiet spell at 32000",
  ]);
});

test("phase changes go at once, drop what was held, and do not reopen the interval", () => {
  const { sent, push } = throttled();
  push("stale");
  push("loaded", "completed");
  push("discovering", "started");
  vi.advanceTimersByTime(5000);
  push("fresh");
  push("gave up", "failed");
  push("held");
  expect(sent).toEqual(["loaded at 0", "discovering at 0", "fresh at 5000", "gave up at 5000"]);
});

test("nothing is sent after a stop, and an interval of zero holds nothing back", () => {
  const stopped = throttled();
  stopped.push("held");
  stopped.throttle.stop();
  const open = throttled(0);
  open.push("a");
  open.push("b");
  vi.runAllTimers();
  expect([stopped.sent, open.sent]).toEqual([[], ["a at 0", "b at 0"]]);
});
