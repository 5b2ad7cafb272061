import { useMutation } from "@tanstack/react-query";
import { Bell, BellOff, Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Channel } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { EditAndDelete } from "../forms/edit-and-delete";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Pill } from "../ui/pill";
import { SettingRow } from "../ui/setting-row";
import { CHANNEL_LOOKS } from "./channel-kinds";

export function ChannelRow({ channel, onEdit }: { channel: Channel; onEdit(): void }): ReactNode {
  const { channels } = useTRPC();
  const input = { workspace: useWorkspace(), channelId: channel.id };
  const test = useMutation(channels.test.mutationOptions());
  const update = useMutation(channels.update.mutationOptions());
  const remove = useMutation(channels.delete.mutationOptions());
  const { name, enabled, hears, tags, lastError } = channel;
  const looks = CHANNEL_LOOKS[channel.kind];
  const toggle = `Switch ${name} ${enabled ? "off" : "on"}`;

  const actions = useCan("alerts:write") && (
    <>
      <Button icon={Send} busy={test.isPending} onClick={() => test.mutate(input)}>
        Send a test
      </Button>
      <Button
        variant="quiet"
        icon={enabled ? BellOff : Bell}
        aria-label={toggle}
        title={toggle}
        busy={update.isPending}
        onClick={() => update.mutate({ ...input, settings: { enabled: !enabled } })}
      />
      <EditAndDelete
        name={name}
        noun="channel"
        consequence="It hears no more, not even of the incidents that are open now. Its part of the delivery log goes too."
        onEdit={onEdit}
        onDelete={() => remove.mutateAsync(input)}
      />
    </>
  );
  return (
    <SettingRow
      icon={looks.icon}
      name={name}
      marks={!enabled && <Pill tone="warn">Off</Pill>}
      actions={actions}
    >
      <p>
        {looks.name} · {channel.destination}
      </p>
      <p>
        Hears of{" "}
        {hears
          .filter((topic) => topic !== "daily")
          .map((topic) => (topic === "changes" ? "changed" : topic))
          .join(", ")}{" "}
        games{tags.length > 0 && ` tagged ${tags.join(" or ")}`}
        {hears.includes("daily") && (hears.length > 1 ? ", and gets a daily digest" : " in a daily digest")}
      </p>
      {lastError && <p className="text-bad">The last message failed. {lastError}</p>}
      <p role="status" className="text-good empty:hidden">
        {test.data?.error === null && !lastError && "The test message was delivered."}
      </p>
      <ErrorNote error={test.error ?? update.error} />
    </SettingRow>
  );
}
