import type { Evidence } from "../evidence/evidence";
import type { FindingCode } from "../evidence/finding-codes";
import { confidenceFromAgreement } from "../maths/statistics";
import type { InteractionStep } from "../template/steps";
import { isSelector } from "../template/target";
import {
  type Diagnosis,
  describeResource,
  finding,
  inconclusive,
  type Judgement,
  lostFiles,
  nameFiles,
} from "./audit";
import { errorBehind, withStack } from "./stacks";
import { blameOwnLimits } from "./steps";

/** Whether the step would have failed on a page that does nothing. */
function asserts(step: InteractionStep): boolean {
  switch (step.op) {
    case "wait":
    case "screenshot":
    case "press":
    case "type":
    case "drag":
    case "goto":
    case "scroll":
    case "expect_visual":
      return false;
    case "expect_text":
      return !step.absent;
    case "click":
      return step.verify ?? isSelector(step.target);
    default:
      return !("verify" in step && step.verify === false);
  }
}

/** The verdict on a template with no `play`, whose steps got through. */
export function judgeSteps({ template }: Evidence): Judgement {
  const { steps = [], source } = template ?? {};
  const passed = steps.filter(
    ({ status, opinion }) => !opinion && (status === "passed" || status === "healed"),
  );
  const tests = passed.filter(({ index }) => source?.steps[index] && asserts(source.steps[index]));
  if (tests.length === 0) {
    const message = "The template tests nothing: each of its steps would pass on a page that does not work.";
    const fix = "Add a play step, or one that can fail, such as expect_text.";
    return inconclusive(finding("note", "nothing-asserted", message, fix, { picture: passed.at(-1)?.after }));
  }
  return {
    verdict: "playable",
    confidence: confidenceFromAgreement(tests.length),
    summary: `The template's steps passed (${passed.length}). Play was not tried.`,
    findings: [],
  };
}

/** Steps can pass beside a game that never loads or draws. With no play to show that, the page where they end does. */
export function auditStepsEnd(evidence: Evidence): Diagnosis | null {
  const { end, health, passes = 0 } = evidence.template ?? {};
  if (!end || !health) return null;
  const errors = health.errors.map(({ message }) => message);
  const scripts = lostFiles(evidence).filter(({ type, outside }) => type === "script" && !outside);
  const missesName = errors.some((message) => message.includes("is not defined"));
  const isLifeless = end.isBlank || end.showsLoader;
  const fault = (code: FindingCode, message: string, fix: string): Diagnosis =>
    blameOwnLimits(evidence, end.picture) ?? {
      verdict: "broken",
      finding: withStack(
        finding("error", code, message, fix, {
          picture: end.picture,
          details: [...lostFiles(evidence).map(describeResource), ...errors],
        }),
        errorBehind(end.fatalError, health.errors) ?? health.errors[0],
      ),
      observations: passes + 1,
      confirmedBy: "done",
    };
  if (scripts.length > 0 && (isLifeless || missesName || !end.listens)) {
    const message = `The game's code is incomplete: ${nameFiles(scripts)} did not load.`;
    return fault("script-failed", message, "Upload the missing script, or correct its path and letter case.");
  }
  const openConsole = "Open the browser's console on this page, and look at the first error.";
  if (health.contextLost) return fault("context-lost", "The game loses its WebGL graphics.", openConsole);
  if (end.fatalError)
    return fault(
      "crashed",
      "An error in the game's code stops it.",
      "Correct the code that throws this error.",
    );
  if (end.isDownloading && isLifeless) {
    const message = "The game was still downloading when time ran out.";
    const fix = "Raise the load time limit, or make the first download smaller.";
    return {
      verdict: "inconclusive",
      finding: finding("note", "slow-load", message, fix, { picture: end.picture }),
    };
  }
  if (end.showsLoader) return fault("stuck-loading", "The loading screen never ends.", openConsole);
  return end.isBlank
    ? fault("blank-screen", "Nothing is drawn where the game should be.", openConsole)
    : null;
}
