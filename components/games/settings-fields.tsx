import type { ChangeEvent, ReactNode } from "react";
import { BROWSER_TITLES, BROWSERS } from "@/core/checks/browsers";
import { NETWORKS } from "@/core/checks/visit";
import { BUDGET_SECONDS, DEVICES } from "@/core/evidence/report";
import { ConditionFields } from "../conditions/condition-fields";
import { NOT_SAFARI } from "../conditions/condition-names";
import {
  CheckboxField,
  type Choices,
  projectChoices,
  SelectField,
  TextAreaField,
  TextField,
} from "../forms/fields";
import { capitalise } from "../ui/format";
import { toggled } from "../ui/toggled";
import { ControlsEditor } from "./controls-editor";
import { BudgetField, DEPTH_CHOICES } from "./depth-fields";
import type { SettingsDraft, TextSetting } from "./settings-draft";

const NETWORK_CHOICES: Choices = [
  ["", "Not slowed"],
  ...Object.keys(NETWORKS).map(
    (name) => [name, capitalise(name.replace("-", " ").replace(/g$/, "G"))] as const,
  ),
];

const EXPRESSIONS = { className: "h-20! font-mono", spellCheck: false, autoCapitalize: "off" };

interface Props {
  draft: SettingsDraft;
  projects: { id: string; name: string }[];
  onChange(change: SettingsDraft): void;
}

export function SettingsFields({ draft, projects, onChange }: Props): ReactNode {
  const bind = (field: TextSetting, otherwise = "") => ({
    value: draft[field] ?? otherwise,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange({ [field]: event.target.value }),
  });
  const browsers = draft.browsers ?? ["chromium"];
  const devices = draft.devices ?? ["desktop"];
  return (
    <div className="space-y-5">
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-3">
        <SelectField
          label="Project"
          choices={projectChoices(projects)}
          {...bind("projectId", projects[0]?.id)}
        />
        <TextField
          label="Tags"
          hint="For filters, schedules and alerts."
          placeholder="featured, arcade"
          {...bind("tags")}
        />
        <fieldset className="min-w-0">
          <legend className="font-medium">Devices</legend>
          <div className="my-1.5 flex h-9 items-center gap-5">
            {DEVICES.map((device) => (
              <CheckboxField
                key={device}
                label={capitalise(device)}
                checked={devices.includes(device)}
                onChange={() => onChange({ devices: toggled(devices, device) })}
              />
            ))}
          </div>
          <p className="text-muted text-xs">Each gets a run of its own.</p>
        </fieldset>
        <fieldset className="min-w-0">
          <legend className="font-medium">Browsers</legend>
          <div className="my-1.5 flex min-h-9 flex-wrap items-center gap-x-5">
            {BROWSERS.map((browser) => (
              <CheckboxField
                key={browser}
                label={BROWSER_TITLES[browser]}
                checked={
                  browsers.includes(browser) && (browser === "chromium" || devices.includes("desktop"))
                }
                disabled={browser === "chromium" || !devices.includes("desktop")}
                onChange={() => onChange({ browsers: toggled(browsers, browser) })}
              />
            ))}
          </div>
          <p className="text-muted text-xs">The others follow Chromium on desktop. {NOT_SAFARI}</p>
        </fieldset>
        <TextField label="Locale" hint="The player's language." placeholder="en-US" {...bind("locale")} />
        <SelectField
          label="Network"
          hint="Slows the load that is measured."
          choices={NETWORK_CHOICES}
          {...bind("network")}
        />
        <TextField
          label="Genre"
          hint="Chooses the way to play first."
          placeholder="platformer, clicker, puzzle"
          {...bind("genre")}
        />
        <TextField
          label="Load limit in seconds"
          hint="Extended while loading makes progress."
          type="number"
          min={5}
          max={300}
          required
          {...bind("loadLimit", "30")}
        />
        <TextField
          label="Discovery limit in seconds"
          hint="For finding the way into play."
          type="number"
          min={10}
          max={300}
          placeholder="150"
          {...bind("discoveryLimit")}
        />
        <TextField
          label="Exploration limit in seconds"
          hint="For playing and proving controls."
          type="number"
          min={10}
          max={600}
          placeholder="300"
          {...bind("explorationLimit")}
        />
        <SelectField
          label="Depth"
          hint="A schedule can choose its own."
          choices={DEPTH_CHOICES}
          {...bind("depth", "standard")}
        />
        {draft.depth === "deep" && (
          <BudgetField required {...bind("budget", String(BUDGET_SECONDS.default))} />
        )}
      </div>
      <TextField
        label="Findings to ignore"
        hint="Their codes. The cause of a broken or inconclusive verdict is never ignored."
        placeholder="failed-request, visual-change"
        {...bind("ignored")}
      />
      <ControlsEditor rows={draft.controls ?? []} onChange={(controls) => onChange({ controls })} />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextAreaField
          label="Signs of progress"
          hint="JavaScript on the game's own state, one expression a line. Play goes on from each new value."
          placeholder="game.level"
          {...EXPRESSIONS}
          {...bind("progress")}
        />
        <TextAreaField
          label="What must always hold"
          hint="One expression a line. The game is broken if one is false during play."
          placeholder="player.health >= 0"
          {...EXPRESSIONS}
          {...bind("always")}
        />
      </div>
      <ConditionFields draft={draft} onChange={onChange} />
      <CheckboxField
        label="Carry its state between runs"
        hint="The returning player keeps one save, which grows old as a real one does."
        checked={draft.carryState ?? false}
        onChange={({ target }) => onChange({ carryState: target.checked })}
      />
    </div>
  );
}
