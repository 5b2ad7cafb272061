import { type ReactNode, useId } from "react";
import type { FilterChoices, Schedule } from "../api/monitoring";
import { useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { EditorCard } from "../forms/editor-card";
import { projectChoices, SelectField, TextField } from "../forms/fields";
import { TagsField } from "../forms/tags-field";
import { useEditForm } from "../forms/use-edit-form";
import { withValue } from "../forms/with-value";
import { BudgetField, DEPTH_CHOICES } from "../games/depth-fields";
import { GamePicker } from "./game-picker";
import {
  type DraftProps,
  draftOf,
  mayBeDeep,
  type ScheduleDraft,
  settingsOf,
  storedOf,
  UNITS,
  type Unit,
} from "./schedule-draft";
import { SchedulePreview } from "./schedule-preview";
import { WindowsEditor } from "./windows-editor";

const COVERAGES: [ScheduleDraft["by"], string][] = [
  ["all", "All games"],
  ["project", "A project"],
  ["tags", "Games with a tag"],
  ["games", "A list of games"],
];
const REPEATS: [ScheduleDraft["repeat"], string][] = [
  ["interval", "At an interval"],
  ["cron", "By a cron expression"],
];

interface Props {
  /** Absent for a new one. */
  schedule?: Schedule;
  choices: FilterChoices;
  onDone(): void;
}

export function ScheduleForm({ schedule, choices, onDone }: Props): ReactNode {
  const { schedules } = useTRPCClient();
  const workspace = useWorkspace();
  const {
    form,
    draft,
    edit: onChange,
    save,
    saving,
  } = useEditForm({
    stored: storedOf(schedule),
    draftOf: (settings) => draftOf(settings, choices),
    settingsOf,
    send: ({ settings, changes, seen }) =>
      schedule
        ? schedules.update.mutate({ workspace, scheduleId: schedule.id, settings: changes, seen })
        : schedules.create.mutate({ workspace, settings }),
    onSaved: onDone,
  });
  const projects = projectChoices(choices.projects);
  const isGone = !projects.some(([id]) => id === draft.projectId);

  return (
    <EditorCard
      form={form}
      title={schedule ? `Edit ${schedule.name}` : "New schedule"}
      saveLabel="Save schedule"
      state={saving}
      onSave={save}
      onCancel={onDone}
    >
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_17rem]">
        <div className="space-y-5">
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField label="Name" value={draft.name} onChange={withValue((name) => onChange({ name }))} />
            <SelectField
              label="Covers"
              hint={draft.by === "games" ? undefined : "Games that are added later are covered too."}
              value={draft.by}
              choices={COVERAGES}
              onChange={withValue<ScheduleDraft["by"]>((by) => onChange({ by }))}
            />
          </div>
          {draft.by === "project" && (
            <SelectField
              label="Project"
              value={draft.projectId}
              choices={isGone ? [[draft.projectId, "A deleted project"], ...projects] : projects}
              onChange={withValue((projectId) => onChange({ projectId }))}
            />
          )}
          {draft.by === "tags" && (
            <TagsField
              label="Tags"
              hint="A game with any of them is covered."
              known={choices.tags}
              value={draft.tags}
              onChange={(tags) => onChange({ tags })}
            />
          )}
          {draft.by === "games" && (
            <GamePicker
              scheduleId={schedule?.covers.by === "games" ? schedule.id : undefined}
              draft={draft}
              onChange={onChange}
            />
          )}
          <TimingFields draft={draft} onChange={onChange} />
          <DepthFields draft={draft} onChange={onChange} />
          <WindowsEditor
            legend="Maintenance windows"
            hint="No check starts and no incident opens during one."
            windows={draft.windows}
            onChange={(windows) => onChange({ windows })}
          />
        </div>
        <SchedulePreview draft={draft} />
      </div>
    </EditorCard>
  );
}

function DepthFields({ draft, onChange }: DraftProps): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <SelectField
        label="Depth"
        value={draft.depth}
        choices={[["", "Each game's own"], ...DEPTH_CHOICES]}
        onChange={withValue<ScheduleDraft["depth"]>((depth) => onChange({ depth }))}
      />
      {mayBeDeep(draft) && (
        <BudgetField
          placeholder="Each game's own"
          value={draft.budget}
          onChange={withValue((budget) => onChange({ budget }))}
        />
      )}
    </div>
  );
}

function TimingFields({ draft, onChange }: DraftProps): ReactNode {
  const zonesId = useId();
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <SelectField
        label="Repeats"
        value={draft.repeat}
        choices={REPEATS}
        onChange={withValue<ScheduleDraft["repeat"]>((repeat) => onChange({ repeat }))}
      />
      <div className="grid grid-cols-2 gap-4">
        {draft.repeat === "interval" ? (
          <>
            <TextField
              label="Every"
              type="number"
              min={1}
              value={draft.every}
              onChange={withValue((every) => onChange({ every }))}
            />
            <SelectField
              label="Unit"
              value={draft.unit}
              choices={(Object.keys(UNITS) as Unit[]).map((unit) => [unit, unit])}
              onChange={withValue<Unit>((unit) => onChange({ unit }))}
            />
          </>
        ) : (
          <>
            <TextField
              label="Expression"
              spellCheck={false}
              value={draft.cron}
              onChange={withValue((cron) => onChange({ cron }))}
            />
            <TextField
              label="Spread (minutes)"
              type="number"
              min={0}
              value={draft.spread}
              onChange={withValue((spread) => onChange({ spread }))}
            />
          </>
        )}
      </div>
      <TextField
        label="Time zone"
        hint="For the cron expression and the maintenance windows."
        list={zonesId}
        value={draft.timeZone}
        onChange={withValue((timeZone) => onChange({ timeZone }))}
      />
      <datalist id={zonesId}>
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <TextField
        label="Probe every (minutes)"
        hint="Between plays, looks at a game's files and checks it when they change."
        type="number"
        min={1}
        placeholder="Off"
        value={draft.probe}
        onChange={withValue((probe) => onChange({ probe }))}
      />
    </div>
  );
}
