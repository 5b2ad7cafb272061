import { z } from "zod";
import { deletePortal, listPortals, savePortal } from "@/server/services/portals/manage-portals";
import { id, seen } from "../inputs/common";
import { needing, router } from "../trpc";

export const portalsRouter = router({
  list: needing("workspace:read").query(({ ctx }) => listPortals(ctx.scope)),
  save: needing("portals:write")
    .input(z.object({ source: z.string(), portalId: id.toLowerCase().optional(), seen }))
    .mutation(({ ctx, input }) => savePortal(ctx.scope, input.source, input.portalId, input.seen)),
  delete: needing("portals:write")
    .input(z.object({ portalId: id }))
    .mutation(({ ctx, input }) => deletePortal(ctx.scope, input.portalId)),
});
