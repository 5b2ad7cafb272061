import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { type Choices, Options } from "../forms/fields";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { StatusBadge } from "../ui/status";

interface Props {
  gameId: string;
  chosen: Outputs["templates"]["ofGame"];
  choices: Choices;
}

export function FurtherTemplates({ gameId, chosen, choices }: Props): ReactNode {
  const { templates } = useTRPC();
  const workspace = useWorkspace();
  const [picked, setPicked] = useState("");
  const add = useMutation(templates.addFurther.mutationOptions());
  const remove = useMutation(templates.removeFurther.mutationOptions());
  const taken = [chosen, ...chosen.further].map(({ templateId }) => templateId);
  const free = choices.filter(([id]) => id && !taken.includes(id));
  const next = (free.find(([id]) => id === picked) ?? free[0])?.[0];
  if (!next && chosen.further.length === 0) return null;

  return (
    <Section
      title="Further templates"
      lead="Other ways through this game. Each gets a run of its own at every check, with its own baseline and incidents."
    >
      <div className="card space-y-4 p-5">
        <ul className="space-y-3 empty:hidden">
          {chosen.further.map(({ templateId, name, latest, missing, secretsWithheld }) => (
            <li key={templateId} className="flex flex-wrap items-center gap-x-4 gap-y-1">
              <Link href={`/${workspace}/templates/${templateId}`} className="link wrap-anywhere mr-auto">
                {name}
              </Link>
              {latest.length === 0 && <StatusBadge status="unchecked" />}
              {latest.map(({ device, verdict, runId }) => (
                <Link
                  key={device}
                  href={`/${workspace}/runs/${runId}`}
                  className="flex items-center gap-2 text-muted"
                >
                  {capitalise(device)} <StatusBadge status={verdict} />
                </Link>
              ))}
              <Button
                variant="quiet"
                icon={X}
                aria-label={`Stop checking with ${name}`}
                onClick={() => remove.mutate({ workspace, gameId, templateId })}
              />
              {missing.length > 0 && (
                <p className="wrap-anywhere basis-full text-warn">
                  It needs a value for {missing.join(", ")}.
                </p>
              )}
              {secretsWithheld && (
                <p className="basis-full text-warn">
                  This game has moved to another origin. To allow the project's secrets there, remove the
                  template and add it again.
                </p>
              )}
            </li>
          ))}
        </ul>
        {next && (
          <div className="flex gap-2">
            <select
              className="field min-w-0"
              aria-label="Further template"
              value={next}
              onChange={({ target }) => setPicked(target.value)}
            >
              <Options choices={free} />
            </select>
            <Button
              icon={Plus}
              busy={add.isPending}
              onClick={() => add.mutate({ workspace, gameId, templateId: next })}
            >
              Check with it too
            </Button>
          </div>
        )}
        <ErrorNote error={(add.submittedAt > remove.submittedAt ? add : remove).error} />
      </div>
    </Section>
  );
}
