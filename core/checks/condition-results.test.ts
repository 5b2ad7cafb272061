import { expect, test } from "vitest";
import { withConditions } from "./condition-results";

const lacking = (verdict, severity): any => ({
  verdict,
  scores: {},
  findings: [{ code: "missing-asset", severity, evidence: [] }],
});
const degraded = lacking("degraded", "warning");

test("a condition's finding that the plain check has too is told once", () => {
  expect(withConditions(degraded, [["adblock", degraded]]).findings).toEqual(degraded.findings);
});

test("the cause of a condition's worse verdict comes first, even if the plain check has its code", () => {
  expect(withConditions(degraded, [["adblock", lacking("broken", "error")]])).toMatchObject({
    verdict: "broken",
    findings: [{ severity: "error", condition: "adblock" }, { severity: "warning" }],
  });
});
