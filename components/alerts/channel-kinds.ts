import { Hash, type LucideIcon, Mail, MessagesSquare, Webhook } from "lucide-react";
import type { ChannelKind, Topic } from "@/core/alerts/notice";

export const CHANNEL_LOOKS: Record<
  ChannelKind,
  { name: string; icon: LucideIcon; field: string; hint: string }
> = {
  slack: {
    name: "Slack",
    icon: Hash,
    field: "Webhook address",
    hint: "In your Slack app's settings, add one under Incoming Webhooks.",
  },
  discord: {
    name: "Discord",
    icon: MessagesSquare,
    field: "Webhook address",
    hint: "In the channel's settings, add one under Integrations.",
  },
  mail: {
    name: "Mail",
    icon: Mail,
    field: "Recipients",
    hint: "Up to 20 addresses, with commas between them.",
  },
  webhook: {
    name: "Webhook",
    icon: Webhook,
    field: "Webhook address",
    hint: "It gets JSON, signed as Standard Webhooks describes.",
  },
};

export const HEARING: Record<Topic, string> = {
  broken: "Two runs agree that a game cannot be played. Or a patch is blocked or reverted.",
  degraded: "Two runs agree on a fault that players would notice.",
  inconclusive: "Three runs in a row could not tell. Or a patch awaits review.",
  stale: "Checks are not ending on time. Or a patch awaits review.",
  changes: "A game calls a new site, opens a window, or shows something new.",
  daily: "What broke, recovered and changed, the most played first.",
};
