import { resolve } from "@/core/engine/resolver";
import { isInside, type SnapshotNode } from "@/core/engine/snapshot";
import { type Match, matchesFor, type Scene } from "@/core/healing/match";
import type { StepChange } from "@/core/healing/patch";
import { selectorByPlace, selectorsFor } from "@/core/healing/selectors";
import { wordsFor } from "@/core/healing/sighting";
import { centerOf } from "@/core/screen/geometry";
import { aimedAt, onDevice, type Target, targetOf } from "@/core/template/target";
import type { StepDriver } from "../engine/step-driver";
import type { Proposal, Trouble } from "./proposal";

const MAX_LABEL_LENGTH = 80;

/** The first of the selectors that finds this node and no other. */
export async function selectorOnlyFor(
  driver: StepDriver,
  node: SnapshotNode,
  selectors: string[],
): Promise<string | undefined> {
  for (const selector of selectors.filter((one) => !driver.isSecret(one))) {
    const found = (await driver.snapshot(selector)).nodes.filter(
      ({ matches, visible }) => matches && visible,
    );
    if (found.length === 1 && found[0]?.ref === node.ref) return selector;
  }
  return undefined;
}

/** The node's own words, if the step would find it by them. */
function textOnlyFor(
  { step }: Trouble,
  { mode }: Target,
  node: SnapshotNode,
  { nodes }: Scene,
): StepChange | undefined {
  const text = wordsFor(node);
  if (!text || text.length > MAX_LABEL_LENGTH || !aimedAt(step, "text", text)) return undefined;
  const finds = (role: string | undefined): boolean => {
    const found = resolve(nodes, { mode, texts: [text], role }).node;
    return found !== null && (found.ref === node.ref || isInside(found, node) || isInside(node, found));
  };
  const role = "role" in step ? step.role : undefined;
  if (finds(role)) return { text };
  const mayNameRole = step.op === "click_by_text" && !role && /^(button|link|tab)$/.test(node.aria_role);
  return mayNameRole && finds(node.aria_role) ? { text, role: node.aria_role } : undefined;
}

async function proposalFor(
  trouble: Trouble,
  target: Target,
  match: Match,
  scene: Scene,
): Promise<Proposal | null> {
  const { driver, step, context } = trouble;
  const { node } = match;
  const { text, role } = textOnlyFor(trouble, target, node, scene) ?? {};
  const named = wordsFor(node) ? `"${wordsFor(node).slice(0, MAX_LABEL_LENGTH)}"` : `a ${node.tag} element`;
  const wanted = target.kind === "text" ? (target.value ? `"${target.value}"` : "The button") : target.value;
  const made = (type: Proposal["type"], change: StepChange): Proposal => ({
    ...match,
    type,
    change,
    reason: `${wanted} is not where it was, and ${named} seems to have taken its part.`,
  });
  if (target.kind === "text" && text)
    return made("replace_text", { [target.argument]: text, ...(role && { role }) });
  if (target.kind === "place" && node.aria_role === "canvas") {
    const { x, y } = centerOf(node.bbox);
    return made("replace_selector", { target: `at:${x},${y}` });
  }
  const lasting = await selectorOnlyFor(driver, node, selectorsFor(node));
  if (!lasting && text && target.kind === "selector")
    return made("fallback_search", { fallback: { goal: text, synonyms: [text], attempts: 1 } });
  const selector =
    lasting ??
    (await selectorOnlyFor(driver, node, node.aria_role === "canvas" ? [] : [selectorByPlace(node)]));
  if (!selector || !aimedAt(step, "selector", selector)) return null;
  if (target.kind === "text") return made("replace_selector", { fallback: { selector } });
  const { device } = driver.page.tab.host;
  // What one device shows says nothing of what another does.
  const isOwn =
    context.sharedWith.devices ||
    device !== "desktop" ||
    ("selector_on" in step && step.selector_on?.[device]);
  return made(
    "replace_selector",
    isOwn ? { selector_on: { [device]: selector } } : { [target.argument]: selector },
  );
}

/** Patches that turn a step toward what its target has become. */
export async function retargets(trouble: Trouble, scene: Scene): Promise<Proposal[]> {
  const { driver, step, last, context } = trouble;
  const target = targetOf(onDevice(step, driver.page.tab.host.device));
  if (!target) return [];
  const isOnlySeen = step.op === "wait_for_element" || step.op === "scroll";
  const matches = matchesFor({ target, isOnlySeen, last }, scene, context)
    .filter(({ node }) => !driver.isSecret(wordsFor(node)))
    .slice(0, context.max_patches_per_failure);
  const proposals: Proposal[] = [];
  for (const match of matches) {
    const proposal = await proposalFor(trouble, target, match, scene);
    if (proposal) proposals.push(proposal);
  }
  return proposals;
}
