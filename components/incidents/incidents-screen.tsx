"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { CalendarClock, CircleCheck, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { INCIDENT_KINDS, INCIDENT_STATES, type IncidentState as State } from "@/core/alerts/incident";
import type { FilterChoices, IncidentPage } from "../api/monitoring";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useCan, useIsLimited } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CsvButton } from "../filters/csv-button";
import { FilterSelect } from "../filters/filter-select";
import { GameFilters } from "../filters/game-filters";
import { type Filter, incidentParams } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { buttonClass } from "../ui/button-class";
import { Chip } from "../ui/chip";
import { EmptyState } from "../ui/empty-state";
import { capitalise, formatSpan } from "../ui/format";
import { LocalTime } from "../ui/local-time";
import { PageHeader } from "../ui/page-header";
import { PagedList } from "../ui/paged-list";
import { PictureRow } from "../ui/picture-row";
import { Section } from "../ui/section";
import { SelectableRow, SelectionBar, useSelection } from "../ui/selection";
import { TimeAgo } from "../ui/time-ago";
import { IncidentActions } from "./incident-actions";
import { IncidentMarks, IncidentState } from "./incident-state";

interface Props {
  filter: Filter<typeof incidentParams>;
  lists: { state: State; initial: IncidentPage }[];
  choices: FilterChoices;
  /** Some schedule has a check planned. */
  isWatching: boolean;
}

export function IncidentsScreen({ filter, lists, choices, isWatching }: Props): ReactNode {
  const workspace = useWorkspace();
  const client = useTRPCClient();
  const [values, setValues] = useFilters(incidentParams);
  const isLimited = useIsLimited();
  const { data: people } = useQuery(
    useTRPC().members.list.queryOptions({ workspace }, { enabled: !isLimited }),
  );
  const which = Object.keys(filter).length > 0 ? "matching " : "";
  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title="Incidents"
          lead="One opens when a second run confirms a failure. Games that fail for one cause share it."
        >
          <CsvButton name="incidents" load={() => client.incidents.csv.query({ ...filter, workspace })} />
        </PageHeader>
        <div className="flex flex-wrap gap-2">
          <FilterSelect
            label="Filter by kind"
            all="All kinds"
            value={values.kind}
            options={INCIDENT_KINDS.map((kind) => [kind, capitalise(kind)])}
            onChange={(kind) => setValues({ kind })}
          />
          <FilterSelect
            label="Filter by state"
            all="Any state"
            value={values.state}
            options={INCIDENT_STATES.map((state) => [state, capitalise(state)])}
            onChange={(state) => setValues({ state })}
          />
          {!isLimited && (
            <FilterSelect
              label="Filter by owner"
              all="Any owner"
              value={values.owner}
              options={people?.map(({ email }) => [email, email]) ?? []}
              onChange={(owner) => setValues({ owner })}
            />
          )}
          <GameFilters choices={choices} values={values} onChange={setValues} />
          {values.from && (
            <Chip aria-pressed onClick={() => setValues({ from: null })}>
              Opened since <LocalTime time={values.from} />
              <X className="size-3.5 shrink-0" />
            </Chip>
          )}
        </div>
      </div>
      {lists.map((list) => (
        <IncidentList key={list.state} filter={filter} {...list}>
          {list.state !== "open" ? (
            <p className="text-muted">
              No {which}incident {list.state === "muting" ? "is muting a game" : `has ${list.state} yet`}.
            </p>
          ) : isWatching ? (
            <EmptyState
              icon={CircleCheck}
              title={`No ${which}open incidents`}
              text="When one opens it shows here, and goes to your alert channels."
            >
              {!isLimited && (
                <Link href={`/${workspace}/alerts`} className={buttonClass()}>
                  Go to the alert channels
                </Link>
              )}
            </EmptyState>
          ) : (
            <EmptyState
              icon={CalendarClock}
              title="No game is being watched"
              text="Incidents open only for games that a schedule is checking."
            >
              <Link href={`/${workspace}/schedules`} className={buttonClass("primary")}>
                Go to the schedules
              </Link>
            </EmptyState>
          )}
        </IncidentList>
      ))}
    </>
  );
}

interface ListProps extends Pick<Props, "filter"> {
  state: State;
  initial: IncidentPage;
  /** For when there are none. */
  children: ReactNode;
}

function IncidentList({ state, filter, initial, children }: ListProps): ReactNode {
  const workspace = useWorkspace();
  const query = useInfiniteQuery(
    useTRPC().incidents.list.infiniteQueryOptions(
      { ...filter, workspace, state },
      {
        initialData: { pages: [initial], pageParams: [null] },
        getNextPageParam: (page) => page.nextCursor,
        refetchInterval: 10_000,
      },
    ),
  );
  const selection = useSelection();
  const canSelect = useCan("incidents:write") && state === "open";
  const incidents = query.data.pages.flatMap((page) => page.incidents);
  return (
    <Section title={capitalise(state)}>
      {incidents.length === 0 ? (
        children
      ) : (
        <PagedList
          label={`${capitalise(state)} incidents`}
          more={`Show older ${state} incidents`}
          query={query}
        >
          {incidents.map((incident) => (
            <SelectableRow
              key={incident.id}
              id={incident.id}
              name={incident.title}
              selection={canSelect ? selection : undefined}
            >
              <PictureRow
                href={`/${workspace}/incidents/${incident.id}`}
                pictureUrl={incident.pictureUrl}
                text={
                  incident.gameCount > 1
                    ? `${incident.gameNames.join(", ")}${incident.gameCount > incident.gameNames.length ? " and more" : ""}: ${incident.cause}`
                    : incident.cause
                }
                aside={
                  <>
                    <TimeAgo time={incident.openedAt} />
                    {incident.closedAt && (
                      <span>
                        lasted {formatSpan(Date.parse(incident.closedAt) - Date.parse(incident.openedAt))}
                      </span>
                    )}
                  </>
                }
              >
                <IncidentState kind={incident.kind} outcome={incident.outcome} />
                <span className="truncate font-semibold">{incident.title}</span>
                <IncidentMarks incident={incident} />
              </PictureRow>
            </SelectableRow>
          ))}
        </PagedList>
      )}
      {canSelect && (
        <SelectionBar selection={selection} shown={incidents} noun="incident">
          {(chosen) => <IncidentActions chosen={chosen} />}
        </SelectionBar>
      )}
    </Section>
  );
}
