import type { ReactNode } from "react";
import { impliedConditions } from "@/core/checks/check-plan";
import { CONDITIONS } from "@/core/checks/conditions";
import { PORTAL_NAMES, PORTALS, type PortalName } from "@/core/portals/portals";
import type { Game } from "../api/trpc";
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
  const implied = impliedConditions(portal, carryState);
  return (
    <>
      <SelectField
        label="Portal"
        hint="Checks its rules, under the conditions that they call for."
        choices={PORTAL_CHOICES}
        value={portal ?? ""}
        onChange={({ target }) => onChange({ portal: (target.value || null) as PortalName | null })}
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
