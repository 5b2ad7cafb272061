import { z } from "zod";
import { isWithinProjects } from "@/core/workspace/permissions";
import { createApiKey } from "@/server/services/api-keys/create-api-key";
import { listApiKeys } from "@/server/services/api-keys/list-api-keys";
import { revokeApiKey } from "@/server/services/api-keys/revoke-api-key";
import { id, name, projectIds } from "../inputs/common";
import { RESOURCES, SCOPES } from "../rest/resources";
import { needing, router } from "../trpc";

const newKey = z
  .object({
    name: name("key"),
    scopes: z.array(z.enum(SCOPES)).min(1, "Let the key do at least one thing.").max(SCOPES.length),
    expiresInDays: z.int().min(1).max(3650).optional(),
    projectIds: projectIds.optional(),
  })
  .refine(
    (key) => !key.projectIds || key.scopes.every(isWithinProjects),
    "A key that is limited to projects can write games, builds and runs, and read those, projects, incidents and changes. Set the rest to None.",
  );

export const keysRouter = router({
  list: needing("keys:write").query(async ({ ctx }) => ({
    keys: await listApiKeys(ctx.scope),
    resources: RESOURCES.map((resource) => resource.name),
  })),
  create: needing("keys:write")
    .input(newKey)
    .mutation(({ ctx, input }) => createApiKey(ctx.scope, input)),
  revoke: needing("keys:write")
    .input(z.object({ keyId: id }))
    .mutation(({ ctx, input }) => revokeApiKey(ctx.scope, input.keyId)),
});
