import { BUDGET_MEASURES, nameOfModel, type OwnModel } from "@/core/workspace-model";
import { modelSettings } from "@/db/schema/model";
import { recordAudit } from "../audit/record-audit";
import { lockMonitor } from "../monitors/lock-monitor";
import { Refusal } from "../refusal";
import { refusePrivateAddress } from "../refuse-private-address";
import { inScope, type Scope } from "../scope";
import type { Terms } from "./choose-model";
import { storedSettings, UNSET } from "./choose-model";

/** With no key, the one that is stored for the same provider and address. */
type OwnChange = { source: "own"; own: OwnModel; key?: string } & Terms;

export type ModelChange = { source: "off" } | ({ source: "operator" } & Terms) | OwnChange;

/** Leaving its own model deletes a workspace's key. */
export async function saveModelSettings(scope: Scope, change: ModelChange): Promise<void> {
  if (change.source === "operator") checkWithinOffer(scope, change);
  if (change.source === "own") await checkUrl(scope, change.own);
  await inScope(scope, async (tx) => {
    // Or a save at the same moment could bring back a key that this one deletes.
    await lockMonitor(tx);
    const { source, reviews, runBudget, monthBudget } = { ...UNSET, ...change };
    const own = change.source === "own" ? change.own : null;
    const sealedKey = change.source === "own" ? keyFor(scope, change, await storedSettings(tx)) : null;
    const values = { source, own, sealedKey, reviews, runBudget, monthBudget };
    await tx
      .insert(modelSettings)
      .values(values)
      .onConflictDoUpdate({ target: modelSettings.workspaceId, set: values });
    if (source === "off") return recordAudit(scope, tx, "model.turned-off", "Model");
    await recordAudit(scope, tx, "model.set", own ? nameOfModel(own) : "The operator's model", {
      reviews,
      runBudget,
      monthBudget,
      ...(own?.url && { host: new URL(own.url).host }),
      ...(own?.prices && { prices: own.prices }),
      ...(change.source === "own" && { key: change.key ? "entered" : sealedKey ? "kept" : "none" }),
    });
  });
}

function keyFor({ platform }: Scope, { own, key }: OwnChange, old: typeof UNSET): string | null {
  if (key) return platform.vault.seal(key);
  // A key is never sent to a server other than the one that it was entered for.
  const isSameServer = old.own?.provider === own.provider && old.own.url === own.url;
  const kept = isSameServer ? old.sealedKey : null;
  if (!kept && own.provider !== "openai-compatible") {
    throw new Refusal("BAD_REQUEST", "Enter a key for this provider and address.");
  }
  return kept;
}

async function checkUrl({ platform }: Scope, { provider, url }: OwnModel): Promise<void> {
  if (!url) {
    if (provider === "openai-compatible") throw new Refusal("BAD_REQUEST", "Enter the server's address.");
    return;
  }
  await refusePrivateAddress(platform.config, new URL(url));
}

function checkWithinOffer({ platform }: Scope, terms: Terms): void {
  const offered = platform.config.model;
  if (!offered) throw new Refusal("CONFLICT", "The operator has not set up a model.");
  for (const period of ["run", "month"] as const) {
    for (const measure of BUDGET_MEASURES) {
      const [asked, most] = [terms[`${period}Budget`][measure], offered[`${period}Budget`][measure]];
      if (asked === null || most === null || asked <= most) continue;
      const limit = measure === "cost" ? `$${most}` : `${most} ${measure}`;
      throw new Refusal("BAD_REQUEST", `The operator allows at most ${limit} a ${period}.`);
    }
  }
}
