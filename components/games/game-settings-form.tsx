import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { type Game, type Project, useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { hostDraftOf, hostOf } from "../conditions/host-draft";
import { HostFields } from "../conditions/host-fields";
import { pick } from "../forms/changes";
import { ConfirmButton } from "../forms/confirm-button";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { draftOf, type GameSettings, SETTING_NAMES, settingsOf } from "./settings-draft";
import { SettingsFields } from "./settings-fields";
import { hasAddress } from "./target-link";

type Stored = GameSettings & Pick<Game, "name" | "target" | "host">;

export function GameSettingsForm({ game, projects }: { game: Game; projects: Project[] }): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const input = { workspace: useWorkspace(), gameId: game.id };
  const { games } = useTRPCClient();
  const remove = useMutation(
    trpc.games.delete.mutationOptions({ onSuccess: () => router.replace(`/${input.workspace}`) }),
  );
  const { form, draft, edit, bind, save, saving } = useEditForm({
    stored: pick(game, [...SETTING_NAMES, "name", "target", "host"]) as Stored,
    draftOf: (stored) => ({
      ...draftOf(stored),
      name: stored.name,
      target: stored.target,
      host: hostDraftOf(stored.host),
    }),
    settingsOf: (typed) =>
      ({
        ...settingsOf(typed),
        name: typed.name,
        target: typed.target,
        host: hostOf(typed.host).host,
      }) as Stored,
    send: ({ changes: { target, ...settings }, seen }) =>
      games.update.mutate({ ...input, url: target, settings, seen }),
  });

  return (
    <Form
      form={form}
      onSubmit={(typed) => !hostOf(typed.host).fault && save(typed)}
      className="card space-y-5 p-5"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Name" required maxLength={80} {...bind("name")} />
        {hasAddress(game.target) && (
          <TextField
            label="Address"
            hint="A new address starts a new baseline. Another origin also removes the credentials and secrets."
            required
            inputMode="url"
            {...bind("target")}
          />
        )}
      </div>
      <SettingsFields draft={draft} projects={projects} onChange={edit} />
      {!hasAddress(game.target) && <HostFields draft={draft.host} onChange={(host) => edit({ host })} />}
      <hr />
      <SaveRow label="Save settings" saving={saving}>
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
    </Form>
  );
}
