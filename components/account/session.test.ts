import { expect, test, vi } from "vitest";
import { ownPath } from "./session";

vi.mock("next-auth/react", () => ({}));

test.each([
  ["/studio/runs", "/studio/runs"],
  ["/studio/runs?verdict=broken&tag=kids", "/studio/runs?verdict=broken&tag=kids"],
  ["/studio/runs?_rsc=1x2", "/studio/runs"],
  ["//games.example/?a=b", "/"],
  ["/\\games.example", "/"],
  ["https://games.example/", "/"],
])("signing in on the way to %s leads to %s", (destination, path) => {
  expect(ownPath(destination)).toBe(path);
});
