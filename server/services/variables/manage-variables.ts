import { and, eq, type SQL } from "drizzle-orm";
import { isSecretName } from "@/core/secrets/names";
import type { Transaction } from "@/db/client";
import { projects } from "@/db/schema/catalogue";
import { variables } from "@/db/schema/templates";
import { type AuditSubject, recordAudit } from "../audit/record-audit";
import { lockGame } from "../games/find-games";
import { originOf } from "../games/targets";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

const MAX_VARIABLES = 100;

type Owner = { projectId: string } | { gameId: string };

interface VariableView {
  name: string;
  /** Null for a secret. */
  value: string | null;
}

export function listVariables(scope: Scope, owner: Owner): Promise<VariableView[]> {
  return inScope(scope, async (tx) => {
    const { owned } = await lockOwner(tx, owner);
    const rows = await tx.select().from(variables).where(owned).orderBy(variables.name);
    return rows.map(({ name, secret, value }) => ({ name, value: secret ? null : value }));
  });
}

/** Adds a variable, or replaces the one with its name. */
export function setVariable(
  scope: Scope,
  owner: Owner,
  { name, value, ...given }: { name: string; value: string; secret: boolean },
): Promise<void> {
  const secret = given.secret || isSecretName(name);
  return inScope(scope, async (tx) => {
    const { owned, subject, origin } = await lockOwner(tx, owner);
    await tx.delete(variables).where(and(owned, eq(variables.name, name)));
    if ((await tx.$count(variables, owned)) >= MAX_VARIABLES)
      throw new Refusal(
        "CONFLICT",
        `${subject.name} already has ${MAX_VARIABLES} variables, which is the limit.`,
      );
    const stored = secret ? { value: scope.platform.vault.seal(value), origin } : { value };
    await tx.insert(variables).values({ ...owner, ...stored, name, secret });
    await recordAudit(scope, tx, "variable.set", subject, { name, secret });
  });
}

export function removeVariable(scope: Scope, owner: Owner, name: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { owned, subject } = await lockOwner(tx, owner);
    found(
      await tx
        .delete(variables)
        .where(and(owned, eq(variables.name, name)))
        .returning(),
      "variable",
    );
    await recordAudit(scope, tx, "variable.removed", subject, { name });
  });
}

async function lockOwner(
  tx: Transaction,
  owner: Owner,
): Promise<{ owned: SQL; subject: AuditSubject; origin?: string }> {
  if ("gameId" in owner) {
    const { id, name, target } = await lockGame(tx, owner.gameId);
    return { owned: eq(variables.gameId, id), subject: { id, name }, origin: originOf(target) };
  }
  const rows = await tx.select().from(projects).where(eq(projects.id, owner.projectId)).for("no key update");
  const { id, name } = found(rows, "project");
  return { owned: eq(variables.projectId, id), subject: { id, name } };
}
