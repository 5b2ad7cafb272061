"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Bell, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Channel, ChannelList, DeliveryPage } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CopyField } from "../forms/copy-field";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { PagedList } from "../ui/paged-list";
import { Section } from "../ui/section";
import { ChannelForm } from "./channel-form";
import { ChannelRow } from "./channel-row";
import { DeliveryRow } from "./delivery-row";

const REFRESH_MS = 5000;

interface Props {
  initialChannels: ChannelList;
  initialLog: DeliveryPage;
  tags: string[];
}

export function AlertsScreen({ initialChannels, initialLog, tags }: Props): ReactNode {
  const trpc = useTRPC();
  const input = { workspace: useWorkspace() };
  const canEdit = useCan("alerts:write");
  const { channels, canMail } = useQuery(
    trpc.channels.list.queryOptions(input, { initialData: initialChannels, refetchInterval: REFRESH_MS }),
  ).data;
  const log = useInfiniteQuery(
    trpc.channels.deliveries.infiniteQueryOptions(input, {
      initialData: { pages: [initialLog], pageParams: [null] },
      getNextPageParam: (page) => page.nextCursor,
      refetchInterval: REFRESH_MS,
    }),
  );
  const deliveries = log.data.pages.flatMap((page) => page.deliveries);
  const [editing, setEditing] = useState<{ channel?: Channel }>();
  const [secret, setSecret] = useState<string | null>(null);

  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title="Alerts"
          lead="Each channel hears when an incident opens, when more games join it, and when it closes."
        >
          {canEdit && (
            <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
              New channel
            </Button>
          )}
        </PageHeader>
        {secret && (
          <div role="status" className="card space-y-3 border-accent/50 p-4">
            <CopyField
              label="Signing secret"
              hint="Copy it to your receiver now. It is not shown again."
              value={secret}
            />
            <Button onClick={() => setSecret(null)}>I have copied it</Button>
          </div>
        )}
        {editing && (
          <ChannelForm
            key={editing.channel?.id}
            channel={channels.find(({ id }) => id === editing.channel?.id) ?? editing.channel}
            canMail={canMail}
            knownTags={tags}
            onDone={(made) => {
              setEditing(undefined);
              if (made) setSecret(made);
            }}
          />
        )}
        {channels.length === 0 && !editing && (
          <EmptyState
            icon={Bell}
            title="Nobody is told when a game breaks"
            text={`${canEdit ? "Add" : "Ask an admin to add"} a channel for Slack, Discord, mail or your own webhook.`}
          />
        )}
        <ul aria-label="Channels" className="card divide-y empty:hidden">
          {channels.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} onEdit={() => setEditing({ channel })} />
          ))}
        </ul>
      </div>
      {channels.length > 0 && (
        <Section title="Delivery log" lead="A message that cannot be delivered is tried again for a day.">
          {deliveries.length === 0 ? (
            <p className="text-muted">Nothing has been sent yet. A test shows whether a channel works.</p>
          ) : (
            <PagedList label="Messages" more="Show older messages" query={log}>
              {deliveries.map((delivery) => (
                <DeliveryRow key={delivery.id} delivery={delivery} linked />
              ))}
            </PagedList>
          )}
        </Section>
      )}
    </>
  );
}
