import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { GAME_STATUSES } from "@/core/catalogue/game-status";
import { plural } from "@/core/text/text";
import { type Game, type Outputs, type Project, useTRPC, useTRPCClient } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { usePlainEditForm } from "../forms/use-edit-form";
import { latestPicture } from "../games/latest-run";
import { Button } from "../ui/button";
import { Frame } from "../ui/frame";
import { Modal } from "../ui/modal";
import { StatusIcon } from "../ui/status";

export function ProjectRow({
  project,
  games,
}: {
  project: Outputs["projects"]["health"][number];
  games: Game[];
}): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const input = { workspace, projectId: project.id };
  const canEdit = useCan("projects:write");
  const [renaming, setRenaming] = useState(false);

  const remove = useMutation(trpc.projects.delete.mutationOptions());

  return (
    <li className="space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-3">
        <div className="min-w-0 flex-1">
          <Link
            href={`/${workspace}?project=${project.id}`}
            className="wrap-anywhere font-semibold hover:underline"
          >
            {project.name}
          </Link>
          <p className="text-muted">
            {project.gameCount > 0
              ? plural(project.gameCount, "game")
              : "Empty. Open it and paste a game's address."}
          </p>
          <p className="mt-1 flex flex-wrap gap-x-4 empty:hidden">
            {GAME_STATUSES.filter((status) => project.counts[status]).map((status) => (
              <Link
                key={status}
                href={`/${workspace}/catalogue?project=${project.id}&status=${status}`}
                prefetch={false}
                className="flex min-h-6 items-center gap-1 hover:underline"
              >
                <StatusIcon status={status} /> {project.counts[status]} {status}
              </Link>
            ))}
          </p>
        </div>
        <div className="grid grid-cols-4 gap-2 empty:hidden max-sm:order-last max-sm:w-full sm:flex">
          {games.slice(0, 4).map((game) => (
            <Frame key={game.id} src={latestPicture(game)} alt={game.name} className="rounded-md sm:w-20" />
          ))}
        </div>
        {canEdit && (
          <div className="flex">
            <Button
              variant="quiet"
              icon={Pencil}
              aria-label={`Rename ${project.name}`}
              onClick={() => setRenaming(true)}
            />
            <ConfirmButton
              variant="quiet"
              icon={Trash2}
              aria-label={`Delete ${project.name}`}
              question={`Delete ${project.name}?`}
              consequence="Its variables and its healing policy are deleted too."
              confirmation="Delete project"
              onConfirm={() => remove.mutateAsync(input)}
            />
          </div>
        )}
      </div>

      {renaming && <RenameDialog project={project} onClose={() => setRenaming(false)} />}
    </li>
  );
}

function RenameDialog({ project, onClose }: { project: Project; onClose(): void }): ReactNode {
  const { projects } = useTRPCClient();
  const input = { workspace: useWorkspace(), projectId: project.id };
  const { form, bind, save, saving } = usePlainEditForm({
    stored: { name: project.name },

    send: ({ settings, before }) => projects.rename.mutate({ ...input, ...settings, seen: before }),
    onSaved: onClose,
  });
  return (
    <Modal title="Rename the project" onClose={onClose}>
      <Form form={form} onSubmit={save} className="space-y-4">
        <TextField label="New name" required maxLength={80} {...bind("name")} />
        <SaveRow label="Save name" done="" saving={saving} />
      </Form>
    </Modal>
  );
}
