import type { ChosenPortal, OwnPortal } from "@/core/portals/own-portal";
import { builtInPortal, PORTAL_NAMES } from "@/core/portals/portals";
import { plainName } from "@/core/text/names";
import type { Transaction } from "@/db/client";
import { portals } from "@/db/schema/catalogue";
import { Refusal } from "../refusal";

/** What a game or a run stores for a portal: a built-in one's name, one of the workspace's, or a whole one. */
export async function choosePortal(
  tx: Transaction,
  given: string | OwnPortal | null | undefined,
): Promise<Partial<ChosenPortal>> {
  if (given === undefined) return {};
  if (given === null) return { portal: null, ownPortal: null };
  if (typeof given === "object") return { portal: given.name, ownPortal: given };
  const builtIn = builtInPortal(given);
  if (builtIn) return { portal: builtIn, ownPortal: null };
  // A portal that is being changed or deleted waits for this choice, and then sees it.
  const own = await tx.select().from(portals).orderBy(portals.name).for("share");
  const match = own.find(({ name }) => plainName(name) === plainName(given));
  if (match) return { portal: match.name, ownPortal: match.definition };
  const names = [...PORTAL_NAMES, ...own.map(({ name }) => name)];
  throw new Refusal("BAD_REQUEST", `There is no portal called "${given}". Use one of ${names.join(", ")}.`);
}
