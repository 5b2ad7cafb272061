import { useQuery } from "@tanstack/react-query";
import { CircleDot } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Outputs, type Project, useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { type Choices, SelectField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { buttonClass } from "../ui/button-class";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { BuildSecrets } from "./build-secrets";
import { FurtherTemplates } from "./further-templates";
import { useTemplateChoices } from "./template-choices";
import { Variables } from "./variables";

const WARNING = "wrap-anywhere rounded-lg bg-warn-soft px-3 py-2 text-warn";

/** The part of a game's page that chooses its template and holds its own variables. */
export function GameTemplate({ gameId, projects }: { gameId: string; projects: Project[] }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const choices = useTemplateChoices(projects);
  const { data: chosen, error } = useQuery(trpc.templates.ofGame.queryOptions({ workspace, gameId }));
  return chosen && choices ? (
    <Chooser gameId={gameId} chosen={chosen} choices={choices} />
  ) : (
    <ErrorNote error={error} />
  );
}

interface Props {
  gameId: string;
  chosen: Outputs["templates"]["ofGame"];
  choices: Choices;
}

function Chooser({ gameId, chosen, choices }: Props): ReactNode {
  const { catalogue } = useTRPCClient();
  const workspace = useWorkspace();
  const { form, bind, save, saving } = useEditForm({
    stored: { templateId: chosen.templateId },
    draftOf: ({ templateId }) => ({ templateId: templateId ?? "" }),
    settingsOf: ({ templateId }) => ({ templateId: templateId || null }),
    send: ({ settings, before }) =>
      catalogue.setTemplate.mutate({ workspace, gameIds: [gameId], ...settings, seen: before }),
  });
  return (
    <>
      <Section title="Template" lead="The steps that take a check through a sign-in, an age gate or a lobby.">
        <Form form={form} className="card space-y-4 p-5" onSubmit={save}>
          <SelectField label="Template to use" {...bind("templateId")} choices={choices} />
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
          <SaveRow label="Use template" saving={saving}>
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
        </Form>
      </Section>
      <FurtherTemplates gameId={gameId} chosen={chosen} choices={choices} />
      <Section
        title="Variables"
        lead="This game's own values for its templates. They win over the project's."
      >
        <Variables owner={{ gameId }} />
      </Section>
      {(chosen.templateId || chosen.further.length > 0) && <BuildSecrets gameId={gameId} />}
    </>
  );
}
