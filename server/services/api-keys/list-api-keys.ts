import { desc } from "drizzle-orm";
import { type ApiKey, apiKeys } from "@/db/schema/grants";
import { listMembers } from "../members/list-members";
import { inScope, type Scope } from "../scope";

export interface ApiKeyView extends Omit<ApiKey, "tokenHash" | "workspaceId"> {
  creator: string | undefined;
  expired: boolean;
}

export async function listApiKeys(scope: Scope): Promise<ApiKeyView[]> {
  const members = await listMembers(scope);
  const keys = await inScope(scope, (tx) => tx.select().from(apiKeys).orderBy(desc(apiKeys.createdAt)));
  return keys.map(({ tokenHash: _hash, workspaceId: _workspace, ...key }) => ({
    ...key,
    creator: members.find(({ userId }) => userId === key.createdBy)?.email,
    expired: key.expiresAt !== null && Date.parse(key.expiresAt) <= Date.now(),
  }));
}
