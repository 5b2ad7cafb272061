import { z } from "zod";
import { listSubmissions, reviewBuild } from "@/server/services/partners/review-builds";
import { describeLink } from "@/server/services/partners/submit-build";
import { createUploadLink, listUploadLinks, revokeUploadLink } from "@/server/services/partners/upload-links";
import { id, name, note, token } from "../inputs/common";
import { needing, publicProcedure, router } from "../trpc";

export const uploadLinksRouter = router({
  list: needing("submissions:write").query(({ ctx }) => listUploadLinks(ctx.scope)),
  create: needing("submissions:write")
    .input(z.object({ name: name("partner"), projectId: id }))
    .mutation(({ ctx, input }) => createUploadLink(ctx.scope, input)),
  revoke: needing("submissions:write")
    .input(z.object({ linkId: id }))
    .mutation(({ ctx, input }) => revokeUploadLink(ctx.scope, input.linkId)),
  describe: publicProcedure
    .input(z.object({ token }))
    .query(({ ctx, input }) => describeLink(ctx.platform, input.token)),
});

export const submissionsRouter = router({
  list: needing("submissions:read").query(({ ctx }) => listSubmissions(ctx.scope)),
  review: needing("submissions:write")
    .input(z.object({ buildId: id, review: z.enum(["approved", "rejected"]), note: note.default("") }))
    .mutation(({ ctx, input }) => reviewBuild(ctx.scope, input.buildId, input.review, input.note)),
});
