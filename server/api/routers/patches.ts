import { z } from "zod";
import { PATCH_STATUSES } from "@/core/patches/status";
import { getHealingFigures } from "@/server/services/healing/healing-figures";
import { getPolicy, savePolicy } from "@/server/services/healing/manage-policy";
import { getPatch, listPatches } from "@/server/services/patches/read-patches";
import { approvePatch, rejectPatch, revertAppliedPatch } from "@/server/services/patches/review-patch";
import { getLink, removeLink, saveLink } from "@/server/services/repositories/manage-link";
import { id, seen } from "../inputs/common";
import { linkSettings, policyOverrides, reason } from "../inputs/patches";
import { needing, router } from "../trpc";

const PAGE_SIZE = 10;

const review = needing("patches:write").input(z.object({ patchId: id, reason }));
const patchFilter = z.object({
  statuses: z.array(z.enum(PATCH_STATUSES)).max(PATCH_STATUSES.length).optional(),
  templateId: id.optional(),
  cursor: z.string().nullish(),
});

export const patchesRouter = router({
  list: needing("patches:read")
    .input(patchFilter)
    .query(({ ctx, input }) => listPatches(ctx.scope, { ...input, limit: PAGE_SIZE })),
  get: needing("patches:read")
    .input(z.object({ patchId: id }))
    .query(({ ctx, input }) => getPatch(ctx.scope, input.patchId)),
  approve: review.mutation(({ ctx, input }) => approvePatch(ctx.scope, input.patchId, input.reason)),
  reject: review.mutation(({ ctx, input }) => rejectPatch(ctx.scope, input.patchId, input.reason)),
  revert: review.mutation(({ ctx, input }) => revertAppliedPatch(ctx.scope, input.patchId, input.reason)),
});

const ofProject = z.object({ projectId: id.optional() });

export const healingRouter = router({
  figures: needing("healing:read").query(({ ctx }) => getHealingFigures(ctx.scope)),
  policy: needing("healing:read")
    .input(ofProject)
    .query(({ ctx, input }) => getPolicy(ctx.scope, input.projectId)),
  savePolicy: needing("healing:write")
    .input(ofProject.extend({ overrides: policyOverrides, seen }))
    .mutation(({ ctx, input }) => savePolicy(ctx.scope, input.projectId, input.overrides, input.seen)),
});

const ofTemplate = needing("repositories:write").input(z.object({ templateId: id }));

export const repositoriesRouter = router({
  get: ofTemplate.query(({ ctx, input }) => getLink(ctx.scope, input.templateId)),
  save: ofTemplate
    .input(z.object({ settings: linkSettings, seen }))
    .mutation(({ ctx, input }) => saveLink(ctx.scope, input.templateId, input.settings, input.seen)),
  remove: ofTemplate.mutation(({ ctx, input }) => removeLink(ctx.scope, input.templateId)),
});
