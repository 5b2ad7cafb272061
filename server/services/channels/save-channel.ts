import { and, eq } from "drizzle-orm";
import { type Channel, channels, deliveries } from "@/db/schema/alerts";
import { newSigningSecret } from "@/server/platform/notify/webhook";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope, startWatching } from "../monitors/lock-monitor";
import { found, Refusal, refuseOn } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { checkAddress } from "./check-address";

const MAX_CHANNELS = 50;

type ChannelSettings = Pick<Channel, "name" | "hears" | "tags"> &
  Partial<Pick<Channel, "digestHour" | "timeZone">> & { address: string };

/** A webhook gets a new signing secret with each new address. This is the only time that it is shown. */
interface Saved {
  channelId: string;
  secret: string | null;
}

const refuseTakenName = refuseOn("channels_name", "There is already a channel with that name.");

async function seal(
  { platform }: Scope,
  kind: Channel["kind"],
  typed: string,
): Promise<Pick<Channel, "destination" | "sealed"> & { secret?: string }> {
  const { address, destination } = await checkAddress(platform, kind, typed);
  const secret = kind === "webhook" ? newSigningSecret() : undefined;
  return { destination, secret, sealed: platform.vault.seal(JSON.stringify({ address, secret })) };
}

export async function createChannel(
  scope: Scope,
  { address, ...settings }: ChannelSettings & Pick<Channel, "kind">,
): Promise<Saved> {
  const { secret, ...where } = await seal(scope, settings.kind, address);
  return inLockedScope(scope, async (tx) => {
    await startWatching(tx);
    if ((await tx.$count(channels)) >= MAX_CHANNELS) {
      throw new Refusal("CONFLICT", `A workspace can have at most ${MAX_CHANNELS} channels.`);
    }
    const { id } = found(
      await tx
        .insert(channels)
        .values({ ...settings, ...where })
        .returning(),
      "channel",
    );
    await recordAudit(
      scope,
      tx,
      "channel.created",
      { id, name: settings.name },
      {
        kind: settings.kind,
        destination: where.destination,
      },
    );
    return { channelId: id, secret: secret ?? null };
  }).catch(refuseTakenName);
}

/** What is not given stays as it is. */
export async function updateChannel(
  scope: Scope,
  channelId: string,
  { address, ...changes }: Partial<ChannelSettings & Pick<Channel, "enabled">>,
  seen?: Seen,
): Promise<Saved> {
  const chosen = eq(channels.id, channelId);
  const { kind } = found(await inScope(scope, (tx) => tx.select().from(channels).where(chosen)), "channel");
  // A new address need not wait out the old one's failures.
  const { secret, ...where } = address
    ? { ...(await seal(scope, kind, address)), busyUntil: null }
    : { secret: undefined };
  return inLockedScope(scope, async (tx) => {
    await startWatching(tx);
    const { name, hears, tags, digestHour, timeZone, destination } = found(
      await tx.select().from(channels).where(chosen),
      "channel",
    );
    // Only a mail channel's address is ever shown.
    refuseStale(
      { name, hears, tags, digestHour, timeZone, address: kind === "mail" ? destination : "" },
      seen,
      changes,
    );
    const channel = found(
      await tx
        .update(channels)
        .set({ kind, ...changes, ...where })
        .where(chosen)
        .returning(),
      "channel",
    );
    if (!channel.enabled) {
      await tx
        .update(deliveries)
        .set({ status: "failed", error: "The channel was switched off." })
        .where(and(eq(deliveries.channelId, channelId), eq(deliveries.status, "pending")));
    }
    await recordAudit(scope, tx, "channel.changed", channel, {
      ...changes,
      destination: address && channel.destination,
    });
    return { channelId, secret: secret ?? null };
  }).catch(refuseTakenName);
}
