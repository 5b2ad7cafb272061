import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-role";
import { useWorkspace } from "../api/use-workspace";
import { submitting, TextField } from "../forms/fields";
import { latestPicture } from "../games/latest-run";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Frame } from "../ui/frame";
import { Modal } from "../ui/modal";

export function ProjectRow({ project, games }: { project: Project; games: Game[] }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const input = { workspace, projectId: project.id };
  const canEdit = useCan("member");
  const [renaming, setRenaming] = useState(false);
  const rename = useMutation(trpc.projects.rename.mutationOptions({ onSuccess: () => setRenaming(false) }));
  const remove = useMutation(trpc.projects.delete.mutationOptions());

  const submit = submitting((field) => rename.mutate({ ...input, name: field("name") }));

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
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Delete ${project.name}`}
              busy={remove.isPending}
              onClick={() => remove.mutate(input)}
            />
          </div>
        )}
      </div>
      <ErrorNote error={remove.error} />
      {renaming && (
        <Modal title="Rename the project" onClose={() => setRenaming(false)}>
          <form onSubmit={submit} className="space-y-4">
            <TextField label="New name" name="name" required maxLength={80} defaultValue={project.name} />
            <ErrorNote error={rename.error} />
            <Button type="submit" variant="primary" busy={rename.isPending}>
              Save name
            </Button>
          </form>
        </Modal>
      )}
    </li>
  );
}
