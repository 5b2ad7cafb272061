"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { NOTE_CODES } from "@/core/evidence/finding-codes";
import { VERDICTS } from "@/core/evidence/report";
import type { FilterChoices } from "../api/monitoring";
import { type RunPage, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CsvButton } from "../filters/csv-button";
import { FilterSelect } from "../filters/filter-select";
import { GameFilters } from "../filters/game-filters";
import { type Filter, runParams } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { Chip } from "../ui/chip";
import { capitalise } from "../ui/format";
import { LocalTime } from "../ui/local-time";
import { PageHeader } from "../ui/page-header";
import { StatusIcon } from "../ui/status";
import { RunList } from "./run-list";

interface Props {
  filter: Filter<typeof runParams>;
  initialRuns: RunPage;
  choices: FilterChoices;
}

export function RunsScreen({ filter, initialRuns, choices }: Props): ReactNode {
  const workspace = useWorkspace();
  const client = useTRPCClient();
  const [values, setValues] = useFilters(runParams);
  const { from, to, finding, flaky, counted, conclusive, gameId } = values;
  // The dashboard's links set these, and here they can only be taken off.
  const narrowings = Object.entries({
    from: from && (
      <>
        From <LocalTime time={from} />
      </>
    ),
    to: to && (
      <>
        Before <LocalTime time={to} />
      </>
    ),
    finding: finding && `Finding: ${finding}`,
    flaky: flaky && "Flaky",
    counted: counted && "Plain checks with a verdict",
    conclusive: conclusive && "Could tell",
    gameId: gameId && (initialRuns.runs[0]?.gameName ?? "One game"),
  }).filter(([, label]) => label);

  return (
    <div className="space-y-5">
      <PageHeader title="Runs" lead="Every check, newest first.">
        <CsvButton name="runs" load={() => client.runs.csv.query({ ...filter, workspace })} />
      </PageHeader>
      <div className="flex flex-wrap items-center gap-2">
        <nav aria-label="Filter by verdict" className="mr-auto flex flex-wrap gap-2">
          {[null, ...VERDICTS].map((verdict) => (
            <Chip
              key={verdict}
              aria-pressed={verdict === values.verdict}
              onClick={() => setValues({ verdict })}
            >
              {verdict && <StatusIcon status={verdict} />}
              {capitalise(verdict ?? "all")}
            </Chip>
          ))}
        </nav>
        <FilterSelect
          label="Filter by note"
          all="Any notes"
          value={values.note}
          options={NOTE_CODES.toSorted().map((code) => [code, code])}
          onChange={(note) => setValues({ note })}
        />
        <GameFilters choices={choices} values={values} onChange={setValues} />
      </div>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {narrowings.map(([name, label]) => (
          <Chip key={name} aria-pressed onClick={() => setValues({ [name]: null })}>
            {label}
            <X className="size-3.5 shrink-0" />
          </Chip>
        ))}
      </div>
      <RunList initialRuns={initialRuns} filter={filter} />
    </div>
  );
}
