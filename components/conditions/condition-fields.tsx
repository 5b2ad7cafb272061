import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { impliedConditions } from "@/core/checks/check-plan";
import { CONDITIONS } from "@/core/checks/conditions";
import { PORTAL_NAMES, PORTALS } from "@/core/portals/portals";
import { type Game, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField, type Choices, SelectField } from "../forms/fields";
import { toggled } from "../ui/toggled";
import { CONDITION_NAMES, NOT_IOS } from "./condition-names";

const PORTAL_CHOICES: Choices = [
  ["", "None"],
  ...PORTAL_NAMES.map((name) => [name, PORTALS[name].title] as const),
];

export type ConditionsDraft = Partial<Pick<Game, "portal" | "conditions" | "carryState">>;

interface Props {
  draft: ConditionsDraft;
  onChange(change: ConditionsDraft): void;
}

export function ConditionFields({ draft, onChange }: Props): ReactNode {
  const { portal = null, conditions = [], carryState = false } = draft;
  const { data: own = [] } = useQuery(useTRPC().portals.list.queryOptions({ workspace: useWorkspace() }));
  const builtIn = PORTAL_NAMES.find((name) => name === portal);
  const setting = builtIn ?? own.find(({ name }) => name === portal)?.definition ?? null;
  const implied = impliedConditions(setting, carryState);
  // The chosen one is shown before the list has come.
  const names = new Set([...own.map(({ name }) => name), ...(portal && !builtIn ? [portal] : [])]);
  return (
    <>
      <SelectField
        label="Portal"
        hint="Checks its rules, under the conditions that they call for. Add your own under Settings."
        choices={[...PORTAL_CHOICES, ...[...names].map((name) => [name, name] as const)]}
        value={portal ?? ""}
        onChange={({ target }) => onChange({ portal: target.value || null })}
      />
      <fieldset className="min-w-0">
        <legend className="font-medium">Conditions</legend>
        <div className="my-3 flex flex-wrap gap-x-5 gap-y-3">
          {CONDITIONS.map((condition) => (
            <CheckboxField
              key={condition}
              label={CONDITION_NAMES[condition]}
              checked={conditions.includes(condition) || implied.includes(condition)}
              disabled={implied.includes(condition)}
              onChange={() => onChange({ conditions: toggled(conditions, condition) })}
            />
          ))}
        </div>
        <p className="text-muted text-xs">
          Each gets a run, a verdict and an incident of its own, once a plain visit has passed. {NOT_IOS}
        </p>
      </fieldset>
    </>
  );
}
