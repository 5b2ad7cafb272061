import type { Transaction } from "@/db/client";
import { type StoredTemplate, templateVersions } from "@/db/schema/templates";
import type { Scope } from "../scope";

export interface Text {
  source: string;
  note?: string;
}

export async function addVersion(
  { actor }: Scope,
  tx: Transaction,
  { id, version }: Pick<StoredTemplate, "id" | "version">,
  { source, note = "" }: Text,
): Promise<void> {
  await tx
    .insert(templateVersions)
    .values({ templateId: id, version, source, note, author: actor?.name ?? "Playproof" });
}
