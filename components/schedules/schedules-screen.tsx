"use client";

import { useQuery } from "@tanstack/react-query";
import { CalendarClock, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FilterChoices, Schedule } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { ScheduleForm } from "./schedule-form";
import { ScheduleRow } from "./schedule-row";

export function SchedulesScreen({
  initialSchedules,
  choices,
}: {
  initialSchedules: Schedule[];
  choices: FilterChoices;
}): ReactNode {
  const workspace = useWorkspace();
  const canEdit = useCan("schedules:write");
  const { data: schedules, error } = useQuery(
    useTRPC().schedules.list.queryOptions(
      { workspace },
      { initialData: initialSchedules, refetchInterval: 15_000 },
    ),
  );
  const [editing, setEditing] = useState<{ schedule?: Schedule }>();
  return (
    <div className="space-y-5">
      <PageHeader
        title="Schedules"
        lead="Games on a schedule are checked by themselves, and open incidents when they break."
      >
        {canEdit && (
          <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
            New schedule
          </Button>
        )}
      </PageHeader>
      <ErrorNote error={error} />
      {editing && (
        <ScheduleForm
          key={editing.schedule?.id}
          schedule={schedules.find(({ id }) => id === editing.schedule?.id) ?? editing.schedule}
          choices={choices}
          onDone={() => setEditing(undefined)}
        />
      )}
      {schedules.length === 0 && !editing && (
        <EmptyState
          icon={CalendarClock}
          title="Nothing is checked unless someone asks"
          text={`${canEdit ? "Add" : "Ask a member to add"} a schedule. One can cover every game, including those that are imported later.`}
        />
      )}
      <ul aria-label="Schedules" className="card divide-y empty:hidden">
        {schedules.map((schedule) => (
          <ScheduleRow
            key={schedule.id}
            schedule={schedule}
            choices={choices}
            onEdit={() => setEditing({ schedule })}
          />
        ))}
      </ul>
    </div>
  );
}
