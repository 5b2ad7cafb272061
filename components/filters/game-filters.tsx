import type { ReactNode } from "react";
import { BROWSER_TITLES, BROWSERS, type BrowserName } from "@/core/checks/browsers";
import { DEVICES, type Device } from "@/core/evidence/report";
import type { FilterChoices } from "../api/monitoring";
import { projectChoices } from "../forms/fields";
import { capitalise } from "../ui/format";
import { FilterSelect } from "./filter-select";

interface Values {
  projectId: string | null;
  tag: string | null;
  /** These two are absent on a screen that does not filter by them. */
  device?: Device | null;
  browser?: BrowserName | null;
}

interface Props {
  choices: FilterChoices;
  values: Values;
  onChange(change: Partial<Values>): void;
}

export function GameFilters({ choices, values, onChange }: Props): ReactNode {
  return (
    <>
      <FilterSelect
        label="Filter by project"
        all="All projects"
        value={values.projectId}
        options={projectChoices(choices.projects)}
        onChange={(projectId) => onChange({ projectId })}
      />
      <FilterSelect
        label="Filter by tag"
        all="All tags"
        value={values.tag}
        options={choices.tags.map((tag) => [tag, tag])}
        onChange={(tag) => onChange({ tag })}
      />
      {values.device !== undefined && (
        <FilterSelect
          label="Filter by device"
          all="All devices"
          value={values.device}
          options={DEVICES.map((device) => [device, capitalise(device)])}
          onChange={(device) => onChange({ device })}
        />
      )}
      {values.browser !== undefined && (
        <FilterSelect
          label="Filter by browser"
          all="All browsers"
          value={values.browser}
          options={BROWSERS.map((browser) => [browser, BROWSER_TITLES[browser]])}
          onChange={(browser) => onChange({ browser })}
        />
      )}
    </>
  );
}
