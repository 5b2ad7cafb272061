import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Play, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useWorkspace } from "../api/use-workspace";
import { changedFields, pick, seenIn } from "../forms/changes";
import { Form } from "../forms/form";
import { useDraft } from "../forms/use-draft";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { draftOf, type SettingsDraft, settingsOf } from "./settings-draft";
import { SettingsFields } from "./settings-fields";
import { UploadButton } from "./upload-button";

interface Props {
  /** Those on the page. Pasting the address of one shows its settings. */
  games: Game[];
  projects: Pick<Project, "id" | "name">[];
  /** The project that the page is filtered by, where a new game then goes. */
  projectId: string | undefined;
}

export function CheckForm({ games, projects, projectId }: Props): ReactNode {
  const workspace = useWorkspace();
  const { opening, openRun } = useOpenRun();
  const queries = useQueryClient();
  const check = useMutation(
    useTRPC().games.checkUrl.mutationOptions({
      onSuccess: openRun,
      onError: () => void queries.invalidateQueries(),
    }),
  );
  const {
    form,
    draft: { url, ...changes },
    edit,
    bind,
  } = useDraft<SettingsDraft & { url: string }>({ url: "" });
  const [showOptions, setShowOptions] = useState(false);
  const known = games.find((game) => game.target === url.trim());
  const shown = known ? draftOf(known) : {};
  const draft = { ...shown, ...changes };
  const settings = settingsOf(draft);
  const changed = changedFields(settingsOf(shown), settings);

  function submit(): void {
    check.mutate({
      workspace,
      url,
      settings: pick(settings, changed),
      seen: known && seenIn<typeof settings>(known, changed),
      projectIfNew: projectId,
    });
  }

  return (
    <Form form={form} onSubmit={submit} aria-label="Check a game" className="card space-y-4 p-4">
      <div className="flex flex-wrap gap-2">
        <input
          aria-label="Game address"
          className="field h-10 flex-1 basis-72"
          placeholder="Paste a game's address"
          inputMode="url"
          autoCapitalize="off"
          spellCheck={false}
          {...bind("url")}
        />
        <Button
          type="submit"
          variant="primary"
          icon={Play}
          busy={check.isPending || opening}
          className="max-sm:flex-1"
        >
          Check game
        </Button>
        <Button
          icon={SlidersHorizontal}
          aria-expanded={showOptions}
          onClick={() => setShowOptions(!showOptions)}
        >
          Options
        </Button>
        <UploadButton projectId={projectId} settings={pick(settings, changed)} />
      </div>
      <ErrorNote error={check.error} />
      {showOptions && (
        <div className="border-t pt-4">
          <SettingsFields draft={{ projectId, ...draft }} projects={projects} onChange={edit} />
        </div>
      )}
    </Form>
  );
}
