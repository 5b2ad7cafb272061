"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { type Outputs, useTRPC, useTRPCClient } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { usePlainEditForm } from "../forms/use-edit-form";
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
  const isAdmin = useCan("members:write");
  const { workspaces } = useTRPCClient();
  const { data: me } = useQuery(useTRPC().account.me.queryOptions(undefined, { initialData: account }));
  const { form, bind, save, saving } = usePlainEditForm({
    stored: { name: me.workspaces.find(({ slug }) => slug === workspace)?.name ?? "" },

    send: ({ settings, before }) => workspaces.rename.mutate({ workspace, ...settings, seen: before }),
    onSaved: () => router.refresh(),
  });
  return (
    <>
      <Members initial={members} ownId={account.id} />
      {isAdmin && <Invitations sendsMail={sendsMail} />}
      {isAdmin && (
        <Section title="Workspace">
          <Form form={form} onSubmit={save} className="card space-y-4 p-5">
            <div className="max-w-sm">
              <TextField
                label="Workspace name"
                hint={`Its address stays /${workspace}.`}
                required
                maxLength={80}
                {...bind("name")}
              />
            </div>
            <SaveRow label="Rename" saving={saving} />
          </Form>
        </Section>
      )}
    </>
  );
}
