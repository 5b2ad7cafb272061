import { useMutation } from "@tanstack/react-query";
import { CalendarClock, Pause, Play, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import type { FilterChoices, Schedule } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { EditAndDelete } from "../forms/edit-and-delete";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { LocalTime } from "../ui/local-time";
import { Pill } from "../ui/pill";
import { SettingRow } from "../ui/setting-row";
import { inUnits } from "./schedule-draft";

function describeTiming({ cadence, timeZone, probeMinutes, windows, depth }: Schedule): string {
  const every = (minutes: number): string => {
    const [count, unit] = inUnits(minutes);
    return count === 1 ? unit.slice(0, -1) : `${count} ${unit}`;
  };
  return [
    "cron" in cadence ? `Cron ${cadence.cron} in ${timeZone}` : `Every ${every(cadence.everyMinutes)}`,
    depth && `${depth} checks`,
    probeMinutes && `probed every ${every(probeMinutes)}`,
    windows.length > 0 && plural(windows.length, "maintenance window"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function describeCoverage({ covers, gameCount }: Schedule, { projects }: FilterChoices): string {
  const games = plural(gameCount, "game");
  if (covers.by === "tags") return `${games} tagged ${covers.tags.join(" or ")}`;
  if (covers.by === "project")
    return `${games} in ${projects.find(({ id }) => id === covers.projectId)?.name ?? "a deleted project"}`;
  return covers.by === "all" ? `All games (${gameCount})` : `A list of ${games}`;
}

interface Props {
  schedule: Schedule;
  choices: FilterChoices;
  onEdit(): void;
}

export function ScheduleRow({ schedule, choices, onEdit }: Props): ReactNode {
  const { schedules } = useTRPC();
  const input = { workspace: useWorkspace(), scheduleId: schedule.id };
  const run = useMutation(schedules.run.mutationOptions());
  const update = useMutation(schedules.update.mutationOptions());
  const remove = useMutation(schedules.delete.mutationOptions());
  const { name, paused, nextAt, staleCount } = schedule;
  const toggle = paused ? "Resume" : "Pause";

  const marks = (
    <>
      {paused && <Pill tone="warn">Paused</Pill>}
      {schedule.inMaintenance && <Pill tone="accent">In maintenance</Pill>}
      {staleCount > 0 && <Pill tone="warn">{staleCount} stale</Pill>}
    </>
  );
  const actions = useCan("schedules:write") && (
    <>
      <Button icon={Zap} busy={run.isPending} onClick={() => run.mutate(input)}>
        Run now
      </Button>
      <Button
        variant="quiet"
        icon={paused ? Play : Pause}
        aria-label={`${toggle} ${name}`}
        title={toggle}
        busy={update.isPending}
        onClick={() => update.mutate({ ...input, settings: { paused: !paused } })}
      />
      <EditAndDelete
        name={name}
        noun="schedule"
        consequence="Its runs stay. Games that no other schedule covers are no longer watched, and leave their incidents."
        onEdit={onEdit}
        onDelete={() => remove.mutateAsync(input)}
      />
    </>
  );
  return (
    <SettingRow icon={CalendarClock} name={name} marks={marks} actions={actions}>
      <p>{describeTiming(schedule)}</p>
      <p>
        {describeCoverage(schedule, choices)}
        {nextAt && (
          <>
            {" "}
            · next check <LocalTime time={nextAt} />
          </>
        )}
      </p>
      <p role="status" className="text-good empty:hidden">
        {run.data && `${plural(run.data.queued, "check")} queued.`}
      </p>
      <ErrorNote error={run.error ?? update.error} />
    </SettingRow>
  );
}
