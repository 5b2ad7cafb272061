import type { SnapshotNode } from "../engine/snapshot";
import type { InteractionStep } from "../template/steps";
import { targetOf } from "../template/target";
import type { Sensitive } from "./patch";
import { type Look, markOf, wordsFor } from "./sighting";
import { meaningsOf } from "./similarity";

const SECURITY =
  /pass(word|code|phrase)|passwd|\b(pin|otp|2fa|cvv|cvc|iban|secret|token|captcha)\b|card.?number|(security|verification).code|暗証|認証コード|カード番号/i;
const ADDRESS = /\b[a-z]+:\/\//i;

/** What a patch to this step would touch. `now` is what it would turn the step toward. */
export function sensitiveIn(
  step: InteractionStep,
  typesSecret: boolean,
  was?: Look | null,
  now?: SnapshotNode,
): Sensitive[] {
  const isField = "value" in step || "option" in step;
  const names = [targetOf(step)?.value ?? "", was?.text ?? "", now ? wordsFor(now) : ""];
  const types = [was && markOf(was, "type"), now?.attributes.type];
  const addresses = [was && markOf(was, "href"), now?.attributes.href].map((href) =>
    /^(#|javascript:|$)/.test(href ?? "") ? "" : href?.slice(0, 60),
  );
  const touches: Record<Sensitive, boolean> = {
    security:
      typesSecret ||
      types.includes("password") ||
      (isField && names.some((name) => SECURITY.test(name) || meaningsOf(name).includes("password"))),
    url:
      step.op === "goto" ||
      types.includes("url") ||
      ("value" in step && ADDRESS.test(step.value)) ||
      Boolean(was && now && addresses[0] && addresses[0] !== addresses[1]),
    file: types.includes("file"),
  };
  return (Object.keys(touches) as Sensitive[]).filter((kind) => touches[kind]);
}
