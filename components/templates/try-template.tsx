import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { useDraft } from "../forms/use-draft";
import { Steps } from "../run/steps";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { isActive, StatusBadge, statusOf } from "../ui/status";

interface Props {
  source: string;
  templateId?: string;
  /** The game that the text came from. */
  game?: { id: string; name: string };
}

export function TryTemplate({ source, templateId, game }: Props): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const {
    form,
    draft: { search, gameId: chosenId },
    bind,
  } = useDraft({ search: "", gameId: "" });
  const { data: matches = [] } = useQuery(
    trpc.schedules.findGames.queryOptions({ workspace, search }, { placeholderData: keepPreviousData }),
  );
  const games = game && !search ? [game, ...matches.filter(({ id }) => id !== game.id)] : matches;
  const gameId = (games.find(({ id }) => id === chosenId) ?? games[0])?.id ?? "";
  const trial = useMutation(trpc.templates.try.mutationOptions());
  return (
    <>
      <Section
        title="Try on a game"
        lead="Runs the text above, saved or not. The game's status does not change."
      >
        <div className="card space-y-4 p-5">
          <Form
            form={form}
            className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]"
            onSubmit={() => trial.mutate({ workspace, gameId, templateId, source })}
          >
            <TextField label="Find games" type="search" maxLength={200} {...bind("search")} />
            <SelectField
              label="Game"
              {...bind("gameId")}
              value={gameId}
              required
              choices={games.length > 0 ? games.map(({ id, name }) => [id, name]) : [["", "No game matches"]]}
            />
            <Button type="submit" icon={Play} busy={trial.isPending}>
              Try
            </Button>
          </Form>
          <ErrorNote error={trial.error} />
        </div>
      </Section>
      {trial.data && <Trial runId={trial.data.runId} />}
    </>
  );
}

function Trial({ runId }: { runId: string }): ReactNode {
  const workspace = useWorkspace();
  const { data: run, error } = useQuery(
    useTRPC().runs.get.queryOptions(
      { workspace, runId },
      { refetchInterval: ({ state }) => isActive(state.data) && 1500 },
    ),
  );
  if (!run) return <ErrorNote error={error} />;
  return (
    <>
      <section aria-label="Trial" className="card flex flex-wrap items-center gap-3 p-4">
        <StatusBadge status={statusOf(run)} />
        <p className="wrap-anywhere min-w-0 flex-1 basis-64">{run.summary ?? run.events.at(-1)?.message}</p>
        <a href={`/${workspace}/runs/${runId}`} target="_blank" rel="noreferrer" className="link">
          Open the run in a new tab
        </a>
      </section>
      <Steps steps={run.report?.steps} evidenceUrl={run.evidenceUrl} />
    </>
  );
}
