"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-role";
import { useWorkspace } from "../api/use-workspace";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { Section } from "../ui/section";
import { Invitations } from "./invitations";
import { Members } from "./members";

interface Props {
  account: Outputs["account"]["me"];
  members: Outputs["members"]["list"];
  sendsMail: boolean;
}

export function TeamScreen({ account, members, sendsMail }: Props): ReactNode {
  const workspace = useWorkspace();
  const router = useRouter();
  const isAdmin = useCan("admin");
  const rename = useMutation(
    useTRPC().workspaces.rename.mutationOptions({ onSuccess: () => router.refresh() }),
  );
  const name = account.workspaces.find(({ slug }) => slug === workspace)?.name;
  return (
    <>
      <Members initial={members} ownId={account.id} />
      {isAdmin && <Invitations sendsMail={sendsMail} />}
      {isAdmin && (
        <Section title="Workspace">
          <form
            onSubmit={submitting((field) => rename.mutate({ workspace, name: field("name") }))}
            className="card space-y-4 p-5"
          >
            <div className="max-w-sm">
              <TextField
                label="Workspace name"
                hint={`Its address stays /${workspace}.`}
                name="name"
                required
                maxLength={80}
                defaultValue={name}
              />
            </div>
            <SaveRow label="Rename" saving={rename} />
          </form>
        </Section>
      )}
    </>
  );
}
