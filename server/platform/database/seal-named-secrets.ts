import { eq } from "drizzle-orm";
import { isSecretName } from "@/core/secrets/names";
import type { Db } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { games } from "@/db/schema/catalogue";
import { variables } from "@/db/schema/templates";
import { withWorkspace } from "@/db/with-workspace";
import type { Vault } from "../vault";

/** Encrypts variables such as `API_TOKEN` that an earlier release stored in clear. No migration has the key to do it. */
export async function sealNamedSecrets(db: Db, vault: Vault): Promise<void> {
  for (const { id } of await db.select({ id: workspaces.id }).from(workspaces)) {
    await withWorkspace(db, id, async (tx) => {
      const clear = await tx
        .select({ variable: variables, target: games.target })
        .from(variables)
        .leftJoin(games, eq(games.id, variables.gameId))
        .where(eq(variables.secret, false))
        .for("update", { of: variables });
      for (const { variable, target } of clear.filter((row) => isSecretName(row.variable.name))) {
        const origin = target?.startsWith("http") ? new URL(target).origin : null;
        await tx
          .update(variables)
          .set({ secret: true, value: vault.seal(variable.value), origin })
          .where(eq(variables.id, variable.id));
      }
    });
  }
}
