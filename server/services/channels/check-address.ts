import { z } from "zod";
import type { ChannelKind } from "@/core/alerts/notice";
import { NO_MAILER } from "@/server/platform/notify/by-mail";
import type { Platform } from "@/server/platform/platform";
import { Refusal } from "../refusal";
import { refusePrivateAddress } from "../refuse-private-address";

const MAX_RECIPIENTS = 20;

interface CheckedAddress {
  address: string;
  /** The part that is no secret. */
  destination: string;
}

/** A channel's address as someone typed it, or else a refusal that says what is wrong. */
export async function checkAddress(
  platform: Platform,
  kind: ChannelKind,
  typed: string,
): Promise<CheckedAddress> {
  if (kind === "mail") return checkRecipients(platform, typed);
  const url = /^https?:\/\/\S+$/i.test(typed) && URL.canParse(typed) ? new URL(typed) : null;
  if (!url) throw new Refusal("BAD_REQUEST", "Paste the webhook's whole address, starting with https://");
  await refusePrivateAddress(platform.config, url);
  return { address: url.href, destination: url.host };
}

function checkRecipients({ mailer }: Platform, typed: string): CheckedAddress {
  if (!mailer) throw new Refusal("BAD_REQUEST", NO_MAILER);
  const recipients = [...new Set(typed.toLowerCase().match(/[^\s,;]+/g))];
  const wrong = recipients.find((recipient) => !z.email().safeParse(recipient).success);
  if (wrong) throw new Refusal("BAD_REQUEST", `"${wrong.slice(0, 80)}" is not an email address.`);
  if (recipients.length === 0 || recipients.length > MAX_RECIPIENTS) {
    throw new Refusal("BAD_REQUEST", `Enter from 1 to ${MAX_RECIPIENTS} email addresses.`);
  }
  const address = recipients.join(", ");
  return { address, destination: address };
}
