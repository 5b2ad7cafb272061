import type { ReactNode } from "react";
import { type ChannelKind, TOPICS } from "@/core/alerts/notice";
import { splitTags } from "@/core/catalogue/tags";
import type { Channel } from "../api/monitoring";
import { useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { EditorCard } from "../forms/editor-card";
import { CheckboxField, SelectField, TextField } from "../forms/fields";
import { TagsField } from "../forms/tags-field";
import { useEditForm } from "../forms/use-edit-form";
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

type Settings = Pick<Channel, "name" | "kind" | "hears" | "tags" | "digestHour" | "timeZone"> & {
  address: string;
};

function settingsOf(channel: Channel | undefined): Settings {
  if (!channel)
    return {
      name: "",
      kind: "slack",
      hears: ["broken", "inconclusive", "stale"],
      tags: [],
      address: "",
      digestHour: 7,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
  const { name, kind, hears, tags, digestHour, timeZone, destination } = channel;
  return { name, kind, hears, tags, digestHour, timeZone, address: kind === "mail" ? destination : "" };
}

export function ChannelForm({ channel, canMail, knownTags, onDone }: Props): ReactNode {
  const { channels } = useTRPCClient();
  const workspace = useWorkspace();
  const { form, draft, edit, bind, save, saving } = useEditForm({
    stored: settingsOf(channel),
    draftOf: (settings) => ({ ...settings, tags: settings.tags.join(", ") }),
    settingsOf: (typed) => ({ ...typed, address: typed.address.trim(), tags: splitTags(typed.tags) }),
    async send({ settings, changes, seen }) {
      const { secret } = await (channel
        ? channels.update.mutate({ workspace, channelId: channel.id, settings: changes, seen })
        : channels.create.mutate({ workspace, settings }));
      onDone(secret);
    },
  });
  const { kind, hears } = draft;
  const looks = CHANNEL_LOOKS[kind];
  const isHidden = channel && kind !== "mail";

  return (
    <EditorCard
      form={form}
      title={channel ? `Edit ${channel.name}` : "New channel"}
      saveLabel="Save channel"
      state={saving}
      onSave={save}
      onCancel={() => onDone(null)}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Name" {...bind("name")} />
        {!channel && (
          <SelectField
            label="Kind"
            hint={canMail ? undefined : "Mail needs a mail server, which the operator sets with SMTP_URL."}
            choices={(Object.keys(CHANNEL_LOOKS) as ChannelKind[])
              .filter((one) => canMail || one !== "mail")
              .map((one) => [one, CHANNEL_LOOKS[one].name])}
            {...bind("kind")}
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
        {...bind("address")}
      />
      <fieldset>
        <legend className="mb-2 font-medium">Hears of</legend>
        <div className="grid gap-3 sm:grid-cols-2">
          {TOPICS.map((one) => (
            <CheckboxField
              key={one}
              label={
                { changes: "Changed games", daily: "A daily digest" }[one as string] ??
                `${capitalise(one)} games`
              }
              hint={HEARING[one]}
              checked={hears.includes(one)}
              onChange={() => edit({ hears: toggled(hears, one) })}
            />
          ))}
        </div>
      </fieldset>
      {hears.includes("daily") && (
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField
            label="Send the digest at"
            choices={Array.from({ length: 24 }, (_, hour) => [
              String(hour),
              `${String(hour).padStart(2, "0")}:00`,
            ])}
            value={draft.digestHour}
            onChange={({ target }) => edit({ digestHour: Number(target.value) })}
          />
          <TextField label="Time zone" hint="Such as Europe/Paris." {...bind("timeZone")} />
        </div>
      )}
      <TagsField
        label="Only games with any of these tags"
        hint="Leave it empty to hear of all games."
        known={knownTags}
        value={draft.tags}
        onChange={(tags) => edit({ tags })}
      />
    </EditorCard>
  );
}
