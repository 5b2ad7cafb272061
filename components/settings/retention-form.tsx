import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { daysKept, MAX_RETENTION_DAYS, type Retention } from "@/core/retention";
import { plural } from "@/core/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { Section } from "../ui/section";

export function RetentionForm({ retention }: { retention: Retention }): ReactNode {
  const workspace = useWorkspace();
  const save = useMutation(useTRPC().workspaces.setRetention.mutationOptions());
  const { limitDays, days } = retention;
  return (
    <Section
      title="Retention"
      lead="An old run loses its report, pictures and logs for good. Its verdict stays, and so do the dashboards' figures."
    >
      <form
        onSubmit={submitting((field) =>
          save.mutate({ workspace, days: field("days") ? Number(field("days")) : null }),
        )}
        className="card space-y-4 p-5"
      >
        <div className="max-w-sm">
          <TextField
            label="Days to keep evidence"
            hint={
              limitDays
                ? `Leave it empty for this server's limit of ${plural(limitDays, "day")}.`
                : "Leave it empty to keep evidence for ever."
            }
            name="days"
            type="number"
            min={1}
            max={limitDays ?? MAX_RETENTION_DAYS}
            placeholder={String(limitDays ?? "For ever")}
            defaultValue={(days && daysKept(retention)) ?? ""}
          />
        </div>
        <p className="text-muted">
          Kept at any age: baselines, each game's latest run, and runs behind an open incident, a share link
          or a patch that awaits review.
        </p>
        <SaveRow label="Save" saving={save} />
      </form>
    </Section>
  );
}
