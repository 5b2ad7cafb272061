import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { hostDraftOf, hostOf } from "../conditions/host-draft";
import { HostFields } from "../conditions/host-fields";
import { ConfirmButton } from "../forms/confirm-button";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { draftOf, settingsOf } from "./settings-draft";
import { SettingsFields } from "./settings-fields";
import { hasAddress } from "./target-link";

export function GameSettingsForm({ game, projects }: { game: Game; projects: Project[] }): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const input = { workspace: useWorkspace(), gameId: game.id };
  const update = useMutation(trpc.games.update.mutationOptions());
  const remove = useMutation(
    trpc.games.delete.mutationOptions({ onSuccess: () => router.replace(`/${input.workspace}`) }),
  );
  const [draft, setDraft] = useState({
    ...draftOf(game),
    name: game.name,
    url: game.target,
    host: hostDraftOf(game.host),
  });

  function edit(change: Partial<typeof draft>): void {
    update.reset();
    setDraft({ ...draft, ...change });
  }

  const submit = submitting(() => {
    const url = draft.url === game.target ? undefined : draft.url;
    const { host, fault } = hostOf(draft.host);
    if (!fault) update.mutate({ ...input, url, settings: { ...settingsOf(draft), name: draft.name, host } });
  });

  return (
    <form onSubmit={submit} className="card space-y-5 p-5">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label="Name"
          required
          maxLength={80}
          value={draft.name}
          onChange={(event) => edit({ name: event.target.value })}
        />
        {hasAddress(game.target) && (
          <TextField
            label="Address"
            hint="A new address starts a new baseline. Another origin also removes the credentials and secrets."
            required
            inputMode="url"
            value={draft.url}
            onChange={(event) => edit({ url: event.target.value })}
          />
        )}
      </div>
      <SettingsFields draft={draft} projects={projects} onChange={edit} />
      {!hasAddress(game.target) && <HostFields draft={draft.host} onChange={(host) => edit({ host })} />}
      <hr />
      <SaveRow label="Save settings" saving={update}>
        <ConfirmButton
          variant="danger"
          icon={Trash2}
          question={`Delete ${game.name}?`}
          consequence="All its runs and their evidence are deleted too. This cannot be undone."
          confirmation="Delete for good"
          onConfirm={() => remove.mutateAsync(input)}
        >
          Delete game
        </ConfirmButton>
      </SaveRow>
    </form>
  );
}
