"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { ListChecks, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { portalOf } from "@/core/portals/own-portal";
import { plural } from "@/core/text/text";
import { type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { EditAndDelete } from "../forms/edit-and-delete";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/section";
import { PortalForm } from "./portal-form";

export function PortalsScreen({ initial }: { initial: Outputs["portals"]["list"] }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const canEdit = useCan("portals:write");
  const { data: portals } = useQuery(trpc.portals.list.queryOptions({ workspace }, { initialData: initial }));
  const remove = useMutation(trpc.portals.delete.mutationOptions());
  const [editing, setEditing] = useState<{ id?: string }>();
  return (
    <Section
      title="Your own portals"
      lead="Each has its rules and the way that it serves a build. Choose it as a game's portal, beside the five that are built in."
    >
      {editing && (
        <PortalForm
          key={editing.id}
          portal={portals.find(({ id }) => id === editing.id)}
          onDone={() => setEditing(undefined)}
        />
      )}
      {portals.length === 0 && !editing && (
        <EmptyState
          icon={ListChecks}
          title="No portal of your own"
          text="Write down what a build must meet on your site, and every check of it says whether it does."
        />
      )}
      <ul aria-label="Portals" className="card divide-y empty:hidden">
        {portals.map(({ id, name, definition }) => (
          <li key={id} className="flex items-center gap-3 px-4 py-2.5">
            <span className="wrap-anywhere font-medium">{name}</span>
            <span className="mr-auto text-muted">{plural(portalOf(definition).rules.length, "rule")}</span>
            {canEdit && (
              <EditAndDelete
                name={name}
                noun="portal"
                consequence="Runs that were checked by its rules keep their results."
                onEdit={() => setEditing({ id })}
                onDelete={() => remove.mutateAsync({ workspace, portalId: id })}
              />
            )}
          </li>
        ))}
      </ul>
      {canEdit && !editing && (
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          New portal
        </Button>
      )}
    </Section>
  );
}
