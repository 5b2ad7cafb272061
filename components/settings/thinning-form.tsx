import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { MAX_RETENTION_DAYS, type Thinning } from "@/core/workspace/retention";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { Section } from "../ui/section";

export function ThinningForm({ thinning: initialData }: { thinning: Thinning }): ReactNode {
  const workspace = useWorkspace();
  const { workspaces } = useTRPCClient();
  const { data: stored } = useQuery(
    useTRPC().workspaces.thinning.queryOptions({ workspace }, { initialData }),
  );
  const { form, bind, save, saving } = useEditForm({
    stored,
    draftOf: ({ days }) => ({ days: String(days ?? "") }),
    settingsOf: ({ days }) => ({ days: days ? Number(days) : null }),
    send: ({ settings, before }) => workspaces.setThinning.mutate({ workspace, ...settings, seen: before }),
  });
  return (
    <Section
      title="Thinning"
      lead={
        stored.days
          ? `After ${plural(stored.days, "day")}, only each day's last passing run of a game keeps its report, pictures and logs. Failures are never thinned.`
          : "Thinning is off, so every passing run keeps its evidence. Turned on, it leaves each day's last passing run of a game, and every failure."
      }
    >
      <Form form={form} onSubmit={save} className="card space-y-4 p-5">
        <div className="max-w-sm">
          <TextField
            label="Days before passing runs are thinned"
            hint="Leave it empty to turn thinning off."
            type="number"
            min={1}
            max={MAX_RETENTION_DAYS}
            placeholder="Off"
            {...bind("days")}
          />
        </div>
        <SaveRow label="Save thinning" saving={saving} />
      </Form>
    </Section>
  );
}
