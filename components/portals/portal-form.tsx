import type { ReactNode } from "react";
import { type Outputs, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { EditorCard } from "../forms/editor-card";
import { TextAreaField } from "../forms/fields";
import { usePlainEditForm } from "../forms/use-edit-form";

const EXAMPLE = `name: Our arcade
# How it serves a build: itch, github-pages, static, strict-embed, portal, or a profile like this one.
host:
  path: /games/{upload}/
  frame: { allow: autoplay; fullscreen }
  encodings: unity
max_files: 1000
max_total_bytes: 50 MB
max_file_bytes: 20 MB
sizes: [640x360, 1280x720]
require: [relative-paths, exact-case, no-outside]
conditions: [adblock, touch]
by_hand:
  - Content is fit for children
`;

export function PortalForm({
  portal,
  onDone,
}: {
  portal?: Outputs["portals"]["list"][number];
  onDone(): void;
}): ReactNode {
  const workspace = useWorkspace();
  const { portals } = useTRPCClient();
  const { form, bind, save, saving } = usePlainEditForm({
    stored: { source: portal?.source ?? EXAMPLE },
    send: ({ settings, before }) =>
      portals.save.mutate({ workspace, ...settings, portalId: portal?.id, seen: before }),
    onSaved: onDone,
  });
  return (
    <EditorCard
      form={form}
      title={portal ? `Edit ${portal.name}` : "New portal"}
      saveLabel="Save portal"
      state={saving}
      onSave={save}
      onCancel={onDone}
    >
      <TextAreaField
        label="Rules and host"
        hint="YAML or JSON. Only the name is needed."
        className="h-80! font-mono text-xs"
        spellCheck={false}
        {...bind("source")}
      />
    </EditorCard>
  );
}
