import type { ChannelKind, Notice } from "@/core/alerts/notice";
import { oneLine } from "@/core/text/text";
import type { Channel, Delivery } from "@/db/schema/alerts";
import { storable } from "@/db/storable";
import { sendByMail } from "@/server/platform/notify/by-mail";
import { sendToDiscord } from "@/server/platform/notify/discord";
import type { Destination, Failure, Sender } from "@/server/platform/notify/sender";
import { sendToSlack } from "@/server/platform/notify/slack";
import { sendToWebhook } from "@/server/platform/notify/webhook";
import { cellsOf } from "../games/own-columns";
import { inScope, type Scope } from "../scope";
import { currentWorkspaceRow } from "../workspaces/current-workspace";
import { addFaults } from "./add-faults";
import { alertPictureUrl, readAlertPicture } from "./alert-picture";

const SENDERS: Record<ChannelKind, Sender> = {
  mail: sendByMail,
  slack: sendToSlack,
  discord: sendToDiscord,
  webhook: sendToWebhook,
};

export function destinationOf({ platform }: Scope, channel: Channel): Destination {
  return JSON.parse(platform.vault.open(channel.sealed));
}

async function addColumns(scope: Scope, notice: Notice): Promise<Notice> {
  const cells = await inScope(scope, (tx) =>
    cellsOf(
      tx,
      notice.games.map(({ id }) => id),
    ),
  );
  return { ...notice, games: notice.games.map((game) => ({ ...game, columns: cells.get(game.id) })) };
}

/** One try at sending. Null when the channel took it. */
export async function sendNotice(
  scope: Scope,
  channel: Channel,
  { id, createdAt, notice }: Pick<Delivery, "id" | "createdAt" | "notice">,
): Promise<Failure | null> {
  const { platform } = scope;
  const { publicUrl, allowPrivate } = platform.config;
  const workspace = await inScope(scope, currentWorkspaceRow);
  const key = notice.pictureKey;
  const jpeg = key && (await readAlertPicture(platform, key));
  const message = {
    ...(await addColumns(scope, await addFaults(scope, notice))),
    id,
    createdAt,
    workspace: workspace.name,
    link: `${publicUrl}/${workspace.slug}${notice.path}`,
    picture: key && jpeg ? { jpeg, url: alertPictureUrl(platform, key, Date.now()) } : null,
  };
  try {
    const means = { allowPrivate, mailer: platform.mailer };
    return storable(await SENDERS[channel.kind](means, destinationOf(scope, channel), message));
  } catch (error) {
    return { reason: storable(oneLine((error as Error).message, 300)), final: false };
  }
}
