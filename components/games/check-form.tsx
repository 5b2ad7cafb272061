import { useMutation } from "@tanstack/react-query";
import { Play, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useWorkspace } from "../api/use-workspace";
import { submitting } from "../forms/fields";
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
  const check = useMutation(useTRPC().games.checkUrl.mutationOptions({ onSuccess: openRun }));
  const [url, setUrl] = useState("");
  const [changes, setChanges] = useState<SettingsDraft>({});
  const [showOptions, setShowOptions] = useState(false);
  const known = games.find((game) => game.target === url.trim());
  const draft = { ...(known && draftOf(known)), ...changes };

  const submit = submitting(() =>
    check.mutate({ workspace, url, settings: settingsOf(draft), projectIfNew: projectId }),
  );

  return (
    <form onSubmit={submit} aria-label="Check a game" className="card space-y-4 p-4">
      <div className="flex flex-wrap gap-2">
        <input
          aria-label="Game address"
          className="field h-10 flex-1 basis-72"
          placeholder="Paste a game's address"
          inputMode="url"
          autoCapitalize="off"
          spellCheck={false}
          value={url}
          onChange={(event) => setUrl(event.target.value)}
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
        <UploadButton projectId={draft.projectId ?? projectId} />
      </div>
      <ErrorNote error={check.error} />
      {showOptions && (
        <div className="border-t pt-4">
          <SettingsFields
            draft={{ projectId, ...draft }}
            projects={projects}
            onChange={(change) => setChanges({ ...changes, ...change })}
          />
        </div>
      )}
    </form>
  );
}
