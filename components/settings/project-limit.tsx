import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderLock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField } from "../forms/fields";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";
import { toggled } from "../ui/toggled";

/** Null for every project. */
type Limit = string[] | null;

function useProjects(enabled: boolean): { id: string; name: string }[] | undefined {
  return useQuery(useTRPC().dashboard.choices.queryOptions({ workspace: useWorkspace() }, { enabled })).data
    ?.projects;
}

export function ProjectLimit({ value, onChange }: { value: Limit; onChange(limit: Limit): void }): ReactNode {
  const projects = useProjects(value !== null);
  // A deleted project has no box to untick.
  const present = value?.filter((id) => projects?.some((project) => project.id === id)) ?? [];
  return (
    <div className="space-y-3">
      <CheckboxField
        label="Limit to some projects"
        hint="For a partner. Only those projects' games, builds, runs, incidents and changes can be seen."
        checked={value !== null}
        onChange={({ target }) => onChange(target.checked ? [] : null)}
      />
      {value && (
        <div className="grid max-h-48 gap-2 overflow-y-auto pl-6 sm:grid-cols-2">
          {projects?.map(({ id, name }) => (
            <CheckboxField
              key={id}
              label={name}
              checked={value.includes(id)}
              onChange={() => onChange(toggled(present, id))}
            />
          ))}
        </div>
      )}
    </div>
  );
}

export function ProjectNames({ projectIds }: { projectIds: Limit }): ReactNode {
  const names = useProjects(projectIds !== null)?.flatMap(({ id, name }) =>
    projectIds?.includes(id) ? [name] : [],
  );
  return (
    projectIds &&
    names && (
      <p className="wrap-anywhere text-muted text-xs">
        Only {names.join(", ") || "projects that have been deleted"}
      </p>
    )
  );
}

export function LimitButton({ member }: { member: Outputs["members"]["list"][number] }): ReactNode {
  const workspace = useWorkspace();
  const [editing, setEditing] = useState<{ before: Limit; projectIds: Limit }>();
  const limit = useMutation(
    useTRPC().members.limit.mutationOptions({ onSuccess: () => setEditing(undefined) }),
  );
  return (
    <>
      <Button
        variant="quiet"
        icon={FolderLock}
        title="Projects"
        aria-label={`Choose the projects of ${member.email}`}
        onClick={() => setEditing({ before: member.projectIds, projectIds: member.projectIds })}
      />
      {editing && (
        <Modal title={`The projects of ${member.email}`} onClose={() => setEditing(undefined)}>
          <div className="space-y-4">
            <ProjectLimit
              value={editing.projectIds}
              onChange={(projectIds) => setEditing({ ...editing, projectIds })}
            />
            <ErrorNote error={limit.error} />
            <Button
              variant="primary"
              busy={limit.isPending}
              onClick={() =>
                limit.mutate({
                  workspace,
                  userId: member.userId,
                  projectIds: editing.projectIds,
                  seen: { projectIds: editing.before },
                })
              }
            >
              Save projects
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
