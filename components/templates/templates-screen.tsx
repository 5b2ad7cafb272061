"use client";

import { ListChecks, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text/text";
import type { Outputs, Project } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { projectChoices, SelectField } from "../forms/fields";
import { withValue } from "../forms/with-value";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Pill } from "../ui/pill";
import { Section } from "../ui/section";
import { SettingRow } from "../ui/setting-row";
import { TimeAgo } from "../ui/time-ago";
import { Variables } from "./variables";

interface Props {
  templates: Outputs["templates"]["list"];
  projects: Project[];
}

export function TemplatesScreen({ templates, projects }: Props): ReactNode {
  const workspace = useWorkspace();
  const canEdit = useCan("templates:write");
  const [projectId, setProjectId] = useState(projects[0]?.id);
  return (
    <>
      <PageHeader
        title="Templates"
        lead="The steps that take a check through a sign-in, an age gate or a lobby."
      >
        {canEdit && (
          <Link href={`/${workspace}/templates/new`} className={buttonClass("primary")}>
            <Plus className="size-4" />
            New template
          </Link>
        )}
      </PageHeader>
      {templates.length === 0 ? (
        <EmptyState
          icon={ListChecks}
          title="No templates yet"
          text={
            canEdit
              ? "Write one, record one from a game's page, or press Save as template on a run."
              : "A member can write one, or record one from a game's page."
          }
        />
      ) : (
        <ul aria-label="Templates" className="card divide-y">
          {templates.map(({ id, name, version, author, savedAt, gameCount, projectId }) => (
            <SettingRow
              key={id}
              icon={ListChecks}
              name={name}
              marks={<Pill>Version {version}</Pill>}
              actions={
                <Link
                  href={`/${workspace}/templates/${id}`}
                  aria-label={`Open ${name}`}
                  className={buttonClass()}
                >
                  Open
                </Link>
              }
            >
              <p>
                {projects.find((project) => project.id === projectId)?.name} · Used by{" "}
                {plural(gameCount, "game")} · Saved by {author}, <TimeAgo time={savedAt} />
              </p>
            </SettingRow>
          ))}
        </ul>
      )}
      {canEdit && projectId && (
        <Section title="Variables" lead="For all of a project's templates. A game's own values win.">
          {projects.length > 1 && (
            <SelectField
              label="Project"
              value={projectId}
              choices={projectChoices(projects)}
              onChange={withValue(setProjectId)}
            />
          )}
          <Variables key={projectId} owner={{ projectId }} />
        </Section>
      )}
    </>
  );
}
