import { and, eq } from "drizzle-orm";
import {
  applyChange,
  type CredentialNames,
  type CredentialsChange,
  keeping,
  namesOf,
} from "@/core/checks/credentials";
import type { Credentials } from "@/core/checks/visit";
import type { Transaction } from "@/db/client";
import { type Game, gameCredentials } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { orBadRequest, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { findGame, lockGame } from "./find-games";
import { originOf } from "./targets";

/** What to send to `target`: nothing, unless it has the origin that the credentials were entered for. */
export async function credentialsFor(scope: Scope, gameId: string, target: string): Promise<Credentials> {
  const sealed = await inScope(scope, (tx) => sealedFor(tx, gameId, target));
  return sealed ? JSON.parse(scope.platform.vault.open(sealed)) : {};
}

export function describeCredentials(scope: Scope, gameId: string): Promise<CredentialNames> {
  return inScope(scope, async (tx) => namesOf(await readable(scope, tx, await findGame(tx, gameId))));
}

/** With `seen`, only the lists that it names are replaced. */
export function setCredentials(
  scope: Scope,
  gameId: string,
  given: CredentialsChange,
  seen?: Seen,
): Promise<CredentialNames> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, gameId);
    const origin = originOf(game.target);
    if (!origin) throw new Refusal("CONFLICT", "Only a game with an address can have credentials.");
    const stored = await readable(scope, tx, game);
    const kept = keeping(namesOf(stored));
    refuseStale({ ...kept, target: game.target }, seen);
    const named = Object.keys(seen ?? kept).map((field) => [field, given[field as keyof CredentialsChange]]);
    const change: CredentialsChange = { ...kept, ...Object.fromEntries(named) };
    const credentials = orBadRequest(() => applyChange(stored, change));
    await tx.delete(gameCredentials).where(eq(gameCredentials.gameId, gameId));
    if (change.headers.length + change.cookies.length > 0 || change.basicAuth) {
      const sealed = scope.platform.vault.seal(JSON.stringify(credentials));
      await tx.insert(gameCredentials).values({ gameId, origin, sealed });
    }
    const names = namesOf(credentials);
    await recordAudit(scope, tx, "game.credentials-set", game, { ...names });
    return names;
  });
}

async function sealedFor(tx: Transaction, gameId: string, target: string): Promise<string | undefined> {
  const forOrigin = and(
    eq(gameCredentials.gameId, gameId),
    eq(gameCredentials.origin, originOf(target) ?? ""),
  );
  return (await tx.select().from(gameCredentials).where(forOrigin))[0]?.sealed;
}

/** Credentials sealed with a lost secret count as none, so that they can be entered again. */
async function readable({ platform }: Scope, tx: Transaction, game: Game): Promise<Credentials> {
  const sealed = await sealedFor(tx, game.id, game.target);
  try {
    return sealed ? JSON.parse(platform.vault.open(sealed)) : {};
  } catch {
    return {};
  }
}
