import { eq, isNull, or } from "drizzle-orm";
import { DEFAULT_POLICY, type HealingPolicy, overridden, type PolicyOverrides } from "@/core/patches/policy";
import type { Transaction } from "@/db/client";
import { healingPolicies } from "@/db/schema/healing";
import { storable } from "@/db/storable";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { findProject } from "../projects/choose-project";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";

export interface PolicyView {
  /** The defaults, or for a project the workspace's policy. */
  inherited: HealingPolicy;
  overrides: PolicyOverrides;
  effective: HealingPolicy;
}

/** With no project, the workspace's own. */
export async function viewPolicy(tx: Transaction, projectId: string | undefined): Promise<PolicyView> {
  const rows = await tx
    .select()
    .from(healingPolicies)
    .where(
      or(isNull(healingPolicies.projectId), projectId ? eq(healingPolicies.projectId, projectId) : undefined),
    );
  const of = (owner: string | null): PolicyOverrides =>
    rows.find((row) => row.projectId === owner)?.overrides ?? {};
  const inherited = projectId ? overridden(DEFAULT_POLICY, of(null)) : DEFAULT_POLICY;
  const overrides = of(projectId ?? null);
  return { inherited, overrides, effective: overridden(inherited, overrides) };
}

export function getPolicy(scope: Scope, projectId?: string): Promise<PolicyView> {
  return inScope(scope, async (tx) => viewPolicy(tx, projectId && (await findProject(tx, projectId)).id));
}

/** Replaces the overrides. A setting that is left out is inherited. With `seen`, only those that it names. */
export function savePolicy(
  scope: Scope,
  projectId: string | undefined,
  given: PolicyOverrides,
  seen?: Seen,
): Promise<PolicyView> {
  // There may be no policy yet to lock.
  return inLockedScope(scope, async (tx) => {
    const project = projectId ? await findProject(tx, projectId) : undefined;
    const before = (await viewPolicy(tx, project?.id)).overrides;
    refuseStale(before, seen, given);
    const kept = seen ? Object.entries(before).filter(([name]) => !Object.hasOwn(seen, name)) : [];
    const overrides: PolicyOverrides = storable({ ...Object.fromEntries(kept), ...given });
    await tx
      .insert(healingPolicies)
      .values({ projectId: project?.id, overrides })
      .onConflictDoUpdate({
        target: [healingPolicies.workspaceId, healingPolicies.projectId],
        set: { overrides },
      });
    await recordAudit(
      scope,
      tx,
      "healing-policy.saved",
      project ?? { id: scope.workspaceId, name: "The workspace" },
      overrides,
    );
    return viewPolicy(tx, project?.id);
  });
}
