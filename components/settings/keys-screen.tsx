"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/section";
import { TagList } from "../ui/tag-list";
import { TimeAgo } from "../ui/time-ago";
import { NewKeyDialog } from "./new-key-dialog";
import { ProjectNames } from "./project-limit";

export function KeysScreen({ initial }: { initial: Outputs["keys"]["list"] }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const [creating, setCreating] = useState(false);
  const { data } = useQuery(trpc.keys.list.queryOptions({ workspace }, { initialData: initial }));
  const revoke = useMutation(trpc.keys.revoke.mutationOptions());
  const lead = (
    <>
      For scripts and CI. Every endpoint is in the{" "}
      <a href="/api/v1/openapi.json" className="link">
        OpenAPI document
      </a>
      .
    </>
  );
  const newKey = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  return (
    <Section title="API keys" lead={lead}>
      {data.keys.length === 0 ? (
        <EmptyState
          icon={KeyRound}
          title="No keys yet"
          text="Make one to stop a deploy when its build cannot be played, or to keep the catalogue in step with your own."
        >
          {newKey}
        </EmptyState>
      ) : (
        <>
          <ul className="card divide-y">
            {data.keys.map((key) => (
              <li key={key.id} className="flex items-center gap-4 px-4 py-3">
                <div className="min-w-0 flex-1 space-y-1.5">
                  <p className="wrap-anywhere font-medium">
                    {key.name} <code className="ml-1 font-normal text-muted text-xs">{key.prefix}…</code>
                  </p>
                  <TagList tags={key.scopes} />
                  <ProjectNames projectIds={key.projectIds} />
                  <p className="wrap-anywhere text-muted text-xs">
                    Made by {key.creator}.{" "}
                    {key.lastUsedAt ? (
                      <>
                        Last used <TimeAgo time={key.lastUsedAt} />.
                      </>
                    ) : (
                      "Never used."
                    )}{" "}
                    {key.expired ? (
                      <strong className="text-bad">Expired.</strong>
                    ) : (
                      key.expiresAt && `Expires ${key.expiresAt.slice(0, 10)}.`
                    )}
                  </p>
                </div>
                <ConfirmButton
                  aria-label={`Revoke ${key.name}`}
                  question={`Revoke ${key.name}?`}
                  consequence="Whatever uses this key is refused from now on."
                  confirmation="Revoke key"
                  onConfirm={() => revoke.mutateAsync({ workspace, keyId: key.id })}
                >
                  Revoke
                </ConfirmButton>
              </li>
            ))}
          </ul>
          {newKey}
        </>
      )}
      {creating && <NewKeyDialog resources={data.resources} onClose={() => setCreating(false)} />}
    </Section>
  );
}
