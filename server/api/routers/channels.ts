import { z } from "zod";
import { CHANNEL_KINDS } from "@/core/alerts/notice";
import { deleteChannel } from "@/server/services/channels/delete-channel";
import { listChannels } from "@/server/services/channels/list-channels";
import { createChannel, updateChannel } from "@/server/services/channels/save-channel";
import { testChannel } from "@/server/services/channels/test-channel";
import { listDeliveries } from "@/server/services/deliveries/list-deliveries";
import { resendDelivery } from "@/server/services/deliveries/resend-delivery";
import { id, seen } from "../inputs/common";
import { channelSettings } from "../inputs/monitoring";
import { needing, router } from "../trpc";

const channelProcedure = needing("alerts:write").input(z.object({ channelId: id }));

export const channelsRouter = router({
  list: needing("alerts:read").query(async ({ ctx }) => ({
    channels: await listChannels(ctx.scope),
    canMail: ctx.platform.mailer !== null,
  })),
  deliveries: needing("alerts:read")
    .input(z.object({ cursor: z.int().nullish() }))
    .query(({ ctx, input }) => listDeliveries(ctx.scope, input.cursor)),
  create: needing("alerts:write")
    .input(z.object({ settings: channelSettings.extend({ kind: z.enum(CHANNEL_KINDS) }) }))
    .mutation(({ ctx, input }) => createChannel(ctx.scope, input.settings)),
  update: channelProcedure
    .input(z.object({ settings: channelSettings.extend({ enabled: z.boolean() }).partial(), seen }))
    .mutation(({ ctx, input }) => updateChannel(ctx.scope, input.channelId, input.settings, input.seen)),
  test: channelProcedure.mutation(({ ctx, input }) => testChannel(ctx.scope, input.channelId)),
  delete: channelProcedure.mutation(({ ctx, input }) => deleteChannel(ctx.scope, input.channelId)),
  resend: needing("alerts:write")
    .input(z.object({ deliveryId: id }))
    .mutation(({ ctx, input }) => resendDelivery(ctx.scope, input.deliveryId)),
});
