import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Field } from "../ui/field";
import { DeleteGameButton } from "./delete-game-button";
import { draftOf, settingsOf } from "./settings-draft";
import { SettingsFields } from "./settings-fields";

export function GameSettingsForm({ game, projects }: { game: Game; projects: Project[] }): ReactNode {
  const workspace = useWorkspace();
  const update = useMutation(useTRPC().games.update.mutationOptions());
  const [draft, setDraft] = useState({ ...draftOf(game), name: game.name, url: game.target });

  function edit(change: Partial<typeof draft>): void {
    update.reset();
    setDraft({ ...draft, ...change });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const url = game.isSample ? undefined : draft.url;
    update.mutate({ workspace, gameId: game.id, url, settings: { ...settingsOf(draft), name: draft.name } });
  }

  return (
    <form onSubmit={submit} className="card space-y-5 p-5">
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Name">
          {(control) => (
            <input
              {...control}
              required
              maxLength={80}
              value={draft.name}
              onChange={(event) => edit({ name: event.target.value })}
            />
          )}
        </Field>
        {!game.isSample && (
          <Field label="Address" hint="Runs are compared only with runs of the same address and device.">
            {(control) => (
              <input
                {...control}
                required
                inputMode="url"
                value={draft.url}
                onChange={(event) => edit({ url: event.target.value })}
              />
            )}
          </Field>
        )}
      </div>
      <SettingsFields draft={draft} projects={projects} onChange={edit} />
      <ErrorNote error={update.error} />
      <div className="flex flex-wrap items-center gap-3 border-t pt-4">
        <Button type="submit" variant="primary" busy={update.isPending}>
          Save settings
        </Button>
        <p role="status" className="flex-1 text-good">
          {update.isSuccess && "Saved."}
        </p>
        <DeleteGameButton game={game} />
      </div>
    </form>
  );
}
