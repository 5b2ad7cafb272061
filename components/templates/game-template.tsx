import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleDot } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { SelectField, submitting } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { buttonClass } from "../ui/button-class";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { useTemplateChoices } from "./template-choices";
import { Variables } from "./variables";

const WARNING = "wrap-anywhere rounded-lg bg-warn-soft px-3 py-2 text-warn";

/** The part of a game's page that chooses its template and holds its own variables. */
export function GameTemplate({ gameId, projects }: { gameId: string; projects: Project[] }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const choices = useTemplateChoices(projects);
  const { data: chosen, error } = useQuery(trpc.templates.ofGame.queryOptions({ workspace, gameId }));
  const choose = useMutation(trpc.catalogue.setTemplate.mutationOptions());
  if (!chosen || !choices) return <ErrorNote error={error} />;
  return (
    <>
      <Section title="Template" lead="The steps that take a check through a sign-in, an age gate or a lobby.">
        <form
          className="card space-y-4 p-5"
          onChange={() => choose.reset()}
          onSubmit={submitting((field) =>
            choose.mutate({ workspace, gameIds: [gameId], templateId: field("template") || null }),
          )}
        >
          <SelectField
            key={chosen.templateId}
            label="Template to use"
            name="template"
            defaultValue={chosen.templateId ?? ""}
            choices={choices}
          />
          <div aria-live="polite" className="space-y-2 empty:hidden">
            {chosen.secretsWithheld && (
              <p className={WARNING}>
                This game has moved to another origin, so it is not given the project's secrets. Press Use
                template to allow them there.
              </p>
            )}
            {chosen.missing.length > 0 && (
              <p className={WARNING}>
                The template needs a value for {chosen.missing.join(", ")}. Until it is set, below or for the
                project on the Templates page, checks are inconclusive.
              </p>
            )}
          </div>
          <SaveRow label="Use template" saving={choose}>
            {chosen.templateId && (
              <Link href={`/${workspace}/templates/${chosen.templateId}`} className={buttonClass()}>
                Edit template
              </Link>
            )}
            <Link href={`/${workspace}/games/${gameId}/record`} className={buttonClass()}>
              <CircleDot className="size-4" />
              Record a template
            </Link>
          </SaveRow>
        </form>
      </Section>
      <Section title="Variables" lead="This game's own values for its template. They win over the project's.">
        <Variables owner={{ gameId }} />
      </Section>
    </>
  );
}
