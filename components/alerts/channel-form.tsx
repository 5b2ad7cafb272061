import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { INCIDENT_KINDS, type IncidentKind } from "@/core/alerts/incident";
import type { ChannelKind } from "@/core/alerts/notice";
import { splitTags } from "@/core/tags";
import type { Channel } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { EditorCard } from "../forms/editor-card";
import { CheckboxField, SelectField, TextField } from "../forms/fields";
import { TagsField } from "../forms/tags-field";
import { withValue } from "../forms/with-value";
import { capitalise } from "../ui/format";
import { toggled } from "../ui/toggled";
import { CHANNEL_LOOKS, HEARING } from "./channel-kinds";

interface Props {
  /** Absent for a new one. */
  channel?: Channel;
  canMail: boolean;
  knownTags: string[];
  /** With a webhook's new signing secret, if saving made one. */
  onDone(secret: string | null): void;
}

export function ChannelForm({ channel, canMail, knownTags, onDone }: Props): ReactNode {
  const { channels } = useTRPC();
  const workspace = useWorkspace();
  const [name, setName] = useState(channel?.name ?? "");
  const [kind, setKind] = useState<ChannelKind>(channel?.kind ?? "slack");
  const [address, setAddress] = useState(channel?.kind === "mail" ? channel.destination : "");
  const [hears, setHears] = useState<IncidentKind[]>(channel?.hears ?? ["broken", "inconclusive", "stale"]);
  const [tags, setTags] = useState(channel?.tags.join(", ") ?? "");
  const create = useMutation(channels.create.mutationOptions({ onSuccess: ({ secret }) => onDone(secret) }));
  const update = useMutation(channels.update.mutationOptions({ onSuccess: ({ secret }) => onDone(secret) }));
  const looks = CHANNEL_LOOKS[kind];
  const isHidden = channel && kind !== "mail";

  function save(): void {
    const settings = { name, hears, tags: splitTags(tags), address };
    if (!channel) create.mutate({ workspace, settings: { ...settings, kind } });
    else
      update.mutate({
        workspace,
        channelId: channel.id,
        settings: { ...settings, address: isHidden && !address.trim() ? undefined : address },
      });
  }

  return (
    <EditorCard
      title={channel ? `Edit ${channel.name}` : "New channel"}
      saveLabel="Save channel"
      state={channel ? update : create}
      onSave={save}
      onCancel={() => onDone(null)}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Name" value={name} onChange={withValue(setName)} />
        {!channel && (
          <SelectField
            label="Kind"
            hint={canMail ? undefined : "Mail needs a mail server, which the operator sets with SMTP_URL."}
            value={kind}
            choices={(Object.keys(CHANNEL_LOOKS) as ChannelKind[])
              .filter((one) => canMail || one !== "mail")
              .map((one) => [one, CHANNEL_LOOKS[one].name])}
            onChange={withValue<ChannelKind>(setKind)}
          />
        )}
      </div>
      <TextField
        label={looks.field}
        hint={
          isHidden
            ? `Leave it empty to keep the one at ${channel.destination}.${kind === "webhook" ? " Entering one makes a new signing secret." : ""}`
            : looks.hint
        }
        spellCheck={false}
        autoCapitalize="off"
        value={address}
        onChange={withValue(setAddress)}
      />
      <fieldset>
        <legend className="mb-2 font-medium">Hears of</legend>
        <div className="grid gap-3 sm:grid-cols-2">
          {INCIDENT_KINDS.map((one) => (
            <CheckboxField
              key={one}
              label={`${capitalise(one)} games`}
              hint={HEARING[one]}
              checked={hears.includes(one)}
              onChange={() => setHears(toggled(hears, one))}
            />
          ))}
        </div>
      </fieldset>
      <TagsField
        label="Only games with any of these tags"
        hint="Leave it empty to hear of all games."
        known={knownTags}
        value={tags}
        onChange={setTags}
      />
    </EditorCard>
  );
}
