import { BUDGET_MEASURES, type ModelSource, nameOfModel, type OwnModel } from "@/core/model/workspace-model";
import { modelSettings } from "@/db/schema/model";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { Refusal } from "../refusal";
import { refusePrivateAddress } from "../refuse-private-address";
import { refuseStale, type Seen } from "../refuse-stale";
import type { Scope } from "../scope";
import type { Terms } from "./choose-model";
import { chooseModel, storedSettings, UNSET } from "./choose-model";

/** What is not given stays as it is. With no key, the one that is stored for the same provider and address. */
type ModelChange = Partial<Terms & { source: ModelSource; own: OwnModel; key: string }>;

/** Leaving its own model deletes a workspace's key. */
export async function saveModelSettings(scope: Scope, change: ModelChange, seen?: Seen): Promise<void> {
  if (change.own) await checkUrl(scope, change.own);
  // Or a save at the same moment could bring back a key that this one deletes.
  await inLockedScope(scope, async (tx) => {
    const old = await storedSettings(tx);
    const { sealedKey: _, ...shown } = { ...old, source: chooseModel(scope, old)?.owner ?? ("off" as const) };
    refuseStale(shown, seen, change);
    const { source } = { ...shown, ...change };
    const { reviews, runBudget, monthBudget } = source === "off" ? UNSET : { ...old, ...change };
    if (source === "operator") checkWithinOffer(scope, { reviews, runBudget, monthBudget });
    const own = source === "own" ? (change.own ?? old.own) : null;
    if (source === "own" && !own) throw new Refusal("BAD_REQUEST", "Enter the model's provider and name.");
    const sealedKey = own && keyFor(scope, own, change.key, old);
    const values = { source, own, sealedKey, reviews, runBudget, monthBudget };
    await tx
      .insert(modelSettings)
      .values(values)
      .onConflictDoUpdate({ target: modelSettings.workspaceId, set: values });
    const id = scope.workspaceId;
    if (source === "off") return recordAudit(scope, tx, "model.turned-off", { id, name: "Model" });
    await recordAudit(
      scope,
      tx,
      "model.set",
      { id, name: own ? nameOfModel(own) : "The operator's model" },
      {
        reviews,
        runBudget,
        monthBudget,
        ...(own?.url && { host: new URL(own.url).host }),
        ...(own?.prices && { prices: own.prices }),
        ...(own && { key: change.key ? "entered" : sealedKey ? "kept" : "none" }),
      },
    );
  });
}

function keyFor(
  { platform }: Scope,
  own: OwnModel,
  key: string | undefined,
  old: typeof UNSET,
): string | null {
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
