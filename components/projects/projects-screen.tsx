"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { type Game, type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { ProjectRow } from "./project-row";

export function ProjectsScreen({
  initialProjects,
  games,
}: {
  initialProjects: Outputs["projects"]["health"];
  games: Game[];
}): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const { data: projects } = useQuery(
    trpc.projects.health.queryOptions({ workspace }, { initialData: initialProjects }),
  );
  const canEdit = useCan("projects:write");
  const form = useForm<{ name: string }>();
  const create = useMutation(trpc.projects.create.mutationOptions({ onSuccess: () => form.reset() }));

  return (
    <div className="space-y-5">
      <PageHeader
        title="Projects"
        lead="Group games by team, portal or client."
        back={{ href: `/${workspace}/catalogue`, label: "Catalogue" }}
      />
      {canEdit && (
        <Form
          form={form}
          onSubmit={({ name }) => create.mutate({ workspace, name })}
          className="card space-y-3 p-4"
        >
          <div className="flex gap-2">
            <input
              aria-label="Project name"
              className="field h-10"
              placeholder="Name a new project"
              maxLength={80}
              {...form.register("name")}
            />
            <Button type="submit" variant="primary" icon={Plus} busy={create.isPending}>
              Add project
            </Button>
          </div>
          <ErrorNote error={create.error} />
        </Form>
      )}
      <ul aria-label="Projects" className="card divide-y">
        {projects.map((project) => (
          <ProjectRow
            key={project.id}
            project={project}
            games={games.filter((game) => game.projectId === project.id)}
          />
        ))}
      </ul>
    </div>
  );
}
