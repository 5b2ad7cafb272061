import { eq, inArray, or } from "drizzle-orm";
import type { Template } from "@/core/template/template";
import { type Variables, variablesIn } from "@/core/template/variables";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { type Variable, variables } from "@/db/schema/templates";
import { originOf } from "../games/targets";
import type { Scope } from "../scope";

/** For each game, the variables that it may be given: its own, and those of the project that they do not hide. */
export async function variablesFor(
  tx: Transaction,
  { projectId, projectSecrets }: { projectId: string; projectSecrets: boolean },
  some: Pick<Game, "id" | "target">[],
): Promise<Variable[][]> {
  const gameIds = some.map(({ id }) => id);
  const rows = await tx
    .select()
    .from(variables)
    .where(or(eq(variables.projectId, projectId), inArray(variables.gameId, gameIds)));
  const byGame = new Map<string | null, Variable[]>();
  for (const row of rows) byGame.set(row.gameId, [...(byGame.get(row.gameId) ?? []), row]);
  const shared = (byGame.get(null) ?? []).filter(({ secret }) => projectSecrets || !secret);
  return some.map(({ id, target }) => {
    const here = originOf(target) ?? null;
    const own = (byGame.get(id) ?? []).filter(({ secret, origin }) => !secret || origin === here);
    return [...new Map([...shared, ...own].map((row) => [row.name, row])).values()];
  });
}

/** Makes a function that names the template's variables which have no value among `given`, and no default. */
export function missingIn(template: Template): (given: Variable[]) => string[] {
  const needed = variablesIn(template).filter((name) => !Object.hasOwn(template.variables ?? {}, name));
  return (given) => needed.filter((name) => !given.some((variable) => variable.name === name));
}

export function openVariables({ platform: { vault } }: Scope, given: Variable[]): Variables {
  return {
    values: Object.fromEntries(
      given.map(({ name, secret, value }) => [name, secret ? vault.open(value) : value]),
    ),
    secret: given.filter(({ secret }) => secret).map(({ name }) => name),
  };
}
