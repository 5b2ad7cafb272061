import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import type { Choices } from "../forms/fields";

/** For a select. None is the empty value. */
export function useTemplateChoices(projects: { id: string; name: string }[]): Choices | undefined {
  const { data } = useQuery(useTRPC().templates.list.queryOptions({ workspace: useWorkspace() }));
  const named: Choices | undefined = data?.map(({ id, name, projectId }) => {
    const project = projects.length > 1 && projects.find((other) => other.id === projectId);
    return [id, project ? `${name} (${project.name})` : name];
  });
  return named && [["", "None: Playproof finds its own way in"], ...named];
}
