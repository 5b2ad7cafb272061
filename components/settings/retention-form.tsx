import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { daysKept, MAX_RETENTION_DAYS, type Retention } from "@/core/workspace/retention";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { Section } from "../ui/section";

export function RetentionForm({ retention: initialData }: { retention: Retention }): ReactNode {
  const workspace = useWorkspace();
  const { workspaces } = useTRPCClient();
  const { data: retention } = useQuery(
    useTRPC().workspaces.retention.queryOptions({ workspace }, { initialData }),
  );
  const { limitDays } = retention;
  const { form, bind, save, saving } = useEditForm({
    stored: { days: retention.days },
    draftOf: ({ days }) => ({ days: String((days && daysKept({ limitDays, days })) ?? "") }),
    settingsOf: ({ days }) => ({ days: days ? Number(days) : null }),
    send: ({ settings, before }) => workspaces.setRetention.mutate({ workspace, ...settings, seen: before }),
  });
  return (
    <Section
      title="Retention"
      lead="An old run loses its report, pictures and logs for good. Its verdict stays, and so do the dashboards' figures."
    >
      <Form form={form} onSubmit={save} className="card space-y-4 p-5">
        <div className="max-w-sm">
          <TextField
            label="Days to keep evidence"
            hint={
              limitDays
                ? `Leave it empty for this server's limit of ${plural(limitDays, "day")}.`
                : "Leave it empty for no limit."
            }
            type="number"
            min={1}
            max={limitDays ?? MAX_RETENTION_DAYS}
            placeholder={String(limitDays ?? "No limit")}
            {...bind("days")}
          />
        </div>
        <p className="text-muted">
          Kept at any age: baselines, each game's latest run, and runs behind an open incident, a share link
          or a patch that awaits review.
        </p>
        <SaveRow label="Save" saving={saving} />
      </Form>
    </Section>
  );
}
