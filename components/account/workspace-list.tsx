import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { type Outputs, useTRPC } from "../api/trpc";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";

export function WorkspaceList({ workspaces }: Pick<Outputs["account"]["me"], "workspaces">): ReactNode {
  const create = useMutation(
    useTRPC().workspaces.create.mutationOptions({ onSuccess: ({ slug }) => location.assign(`/${slug}`) }),
  );
  const form = useForm<{ name: string }>();
  const lead =
    workspaces.length > 0
      ? "Each has its own games, members and keys."
      : "You belong to none. Make one, or ask for an invitation.";
  return (
    <Section title="Workspaces" lead={lead}>
      <ul className="card divide-y">
        {workspaces.map(({ slug, name, role }) => (
          <li key={slug} className="flex items-center justify-between gap-4 px-4 py-3">
            <Link href={`/${slug}`} className="link wrap-anywhere">
              {name}
            </Link>
            <span className="text-muted">{capitalise(role)}</span>
          </li>
        ))}
        <li>
          <Form form={form} onSubmit={(values) => create.mutate(values)} className="space-y-3 p-4">
            <div className="flex flex-wrap gap-2">
              <input
                {...form.register("name")}
                aria-label="New workspace's name"
                placeholder="Name a new workspace"
                required
                maxLength={80}
                className="field flex-1 basis-48"
              />
              <Button type="submit" icon={Plus} busy={create.isPending || create.isSuccess}>
                Create workspace
              </Button>
            </div>
            <ErrorNote error={create.error} />
          </Form>
        </li>
      </ul>
    </Section>
  );
}
