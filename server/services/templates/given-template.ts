import { eq } from "drizzle-orm";
import { parseStoredTemplate } from "@/core/template/parse";
import type { Template } from "@/core/template/template";
import { planOf, type Variables } from "@/core/template/variables";
import type { Transaction } from "@/db/client";
import { type Game, gameCredentials } from "@/db/schema/catalogue";
import { orBadRequest, Refusal } from "../refusal";
import type { Scope } from "../scope";
import { MANAGES_SECRETS } from "../variables/build-secrets";
import { readSource } from "./find-template";

/** A template that comes with a request for a check. It gets the values that come with it, and no stored one. */
export interface GivenTemplate extends Variables {
  source: string;
}

export async function sealTemplate(
  { actor, platform }: Scope,
  tx: Transaction,
  game: Game,
  given: GivenTemplate,
): Promise<string> {
  const { template, source } = readSource(given.source);
  orBadRequest(() => planOf(template, given));
  // A step can read the cookies of the page that it is on. A build is sent none.
  const meetsCredentials =
    !game.buildId && (await tx.$count(gameCredentials, eq(gameCredentials.gameId, game.id))) > 0;
  if (meetsCredentials && !actor?.key?.scopes.includes(MANAGES_SECRETS))
    throw new Refusal(
      "FORBIDDEN",
      `This game has credentials, which a template could read. That needs a key with the ${MANAGES_SECRETS} scope.`,
    );
  return platform.vault.seal(JSON.stringify({ ...given, source }));
}

export function openTemplate(
  { platform }: Scope,
  sealed: string,
): { template: Template; variables: Variables } {
  const { source, ...variables }: GivenTemplate = JSON.parse(platform.vault.open(sealed));
  return { template: readSource(source, parseStoredTemplate).template, variables };
}
