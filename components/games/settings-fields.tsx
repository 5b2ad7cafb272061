import type { ReactNode } from "react";
import { DEVICES, type Device } from "@/core/report";
import type { Project } from "../api/trpc";
import { Field } from "../ui/field";
import { capitalise } from "../ui/format";
import { ControlsEditor } from "./controls-editor";
import type { SettingsDraft } from "./settings-draft";

interface Props {
  draft: SettingsDraft;
  projects: Project[];
  onChange(change: SettingsDraft): void;
}

export function SettingsFields({ draft, projects, onChange }: Props): ReactNode {
  return (
    <div className="space-y-5">
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-4">
        <Field label="Project">
          {(control) => (
            <select
              {...control}
              value={draft.projectId ?? projects[0]?.id}
              onChange={(event) => onChange({ projectId: event.target.value })}
            >
              {projects.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Device">
          {(control) => (
            <select
              {...control}
              value={draft.devices?.[0] ?? "desktop"}
              onChange={(event) => onChange({ devices: [event.target.value as Device] })}
            >
              {DEVICES.map((device) => (
                <option key={device} value={device}>
                  {capitalise(device)}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Load limit in seconds" hint="Extended while loading makes progress.">
          {(control) => (
            <input
              {...control}
              type="number"
              min={5}
              max={300}
              required
              value={draft.loadLimit ?? "30"}
              onChange={(event) => onChange({ loadLimit: event.target.value })}
            />
          )}
        </Field>
        <Field label="Genre" hint="Optional. Chooses the way to play first.">
          {(control) => (
            <input
              {...control}
              placeholder="platformer, clicker, puzzle"
              value={draft.genre ?? ""}
              onChange={(event) => onChange({ genre: event.target.value })}
            />
          )}
        </Field>
      </div>
      <ControlsEditor rows={draft.controls ?? []} onChange={(controls) => onChange({ controls })} />
    </div>
  );
}
