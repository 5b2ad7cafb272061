import type { ReactNode } from "react";
import { HOST_NAMES, hostProfile } from "@/core/hosts/profile";
import { type Choices, SelectField, TextAreaField } from "../forms/fields";
import { ErrorNote } from "../ui/error-note";
import { type HostDraft, hostOf } from "./host-draft";

const CHOICES: Choices = [
  ["", "As its portal does, if it has one"],
  ...HOST_NAMES.map((name) => [name, `As ${hostProfile(name).name} does`] as const),
  ["own", "As a profile of your own says"],
];

export function HostFields({
  draft,
  onChange,
}: {
  draft: HostDraft;
  onChange(draft: HostDraft): void;
}): ReactNode {
  return (
    <>
      <SelectField
        label="Serve the build"
        hint="With that host's frame, path and headers. Another host starts a new baseline."
        choices={CHOICES}
        value={draft.choice}
        onChange={({ target }) => onChange({ ...draft, choice: target.value as HostDraft["choice"] })}
      />
      {draft.choice === "own" && (
        <TextAreaField
          label="Host profile"
          hint="YAML or JSON. To share one between games, make it a portal of your own under Settings."
          className="h-64! font-mono text-xs"
          spellCheck={false}
          value={draft.text}
          onChange={({ target }) => onChange({ ...draft, text: target.value })}
        />
      )}
      <ErrorNote error={hostOf(draft).fault} />
    </>
  );
}
