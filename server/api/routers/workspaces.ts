import { z } from "zod";
import { MAX_RETENTION_DAYS } from "@/core/workspace/retention";
import { findShortage } from "@/server/platform/storage/disk-space";
import { listAudit } from "@/server/services/audit/list-audit";
import { removeMember } from "@/server/services/members/change-membership";
import { getRetention, setRetention } from "@/server/services/retention/manage-retention";
import { getThinning, setThinning } from "@/server/services/retention/manage-thinning";
import { addWorkspace } from "@/server/services/workspaces/add-workspace";
import { deleteWorkspace } from "@/server/services/workspaces/delete-workspace";
import { renameWorkspace } from "@/server/services/workspaces/rename-workspace";
import { name, searchText, seen } from "../inputs/common";
import { needing, router, userProcedure } from "../trpc";

const named = z.object({ name: name("workspace") });
const DAYS = `Enter a whole number of days from 1 to ${MAX_RETENTION_DAYS}, or nothing.`;
const days = z.int(DAYS).min(1, DAYS).max(MAX_RETENTION_DAYS, DAYS).nullable();

export const workspacesRouter = router({
  create: userProcedure
    .input(named)
    .mutation(({ ctx, input }) => addWorkspace(ctx.platform, ctx.user, input.name)),
  rename: needing("workspace:write")
    .input(named.extend({ seen }))
    .mutation(({ ctx, input }) => renameWorkspace(ctx.scope, input.name, input.seen)),
  retention: needing("workspace:write").query(({ ctx }) => getRetention(ctx.scope)),
  setRetention: needing("workspace:write")
    .input(z.object({ days, seen }))
    .mutation(({ ctx, input }) => setRetention(ctx.scope, input.days, input.seen)),
  thinning: needing("workspace:write").query(({ ctx }) => getThinning(ctx.scope)),
  setThinning: needing("workspace:write")
    .input(z.object({ days, seen }))
    .mutation(({ ctx, input }) => setThinning(ctx.scope, input.days, input.seen)),
  diskShortage: needing("workspace:write").query(({ ctx }) => findShortage(ctx.platform.config)),
  delete: needing("workspace:delete")
    .input(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => deleteWorkspace(ctx.scope, input.name)),
  leave: needing("workspace:read").mutation(({ ctx }) => removeMember(ctx.scope, ctx.user.id)),
  audit: needing("audit:read")
    .input(z.object({ search: searchText.optional(), cursor: z.string().nullish() }))
    .query(({ ctx, input }) => listAudit(ctx.scope, input)),
});
