import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2, Mail, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { INVITED_ROLES, type InvitedRole } from "@/core/workspace/membership";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { CopyField } from "../forms/copy-field";
import { SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { ProjectLimit } from "./project-limit";
import { ROLE_MEANINGS, roleChoices } from "./roles";

const NEXT_STEPS = {
  none: "Pass it on now: it is not shown again.",
  sent: "It has been mailed. You can also pass it on yourself.",
  failed: "The mail could not be sent; the server's log says why. Pass the link on yourself.",
};

export function Invitations({ sendsMail }: { sendsMail: boolean }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const form = useForm<{ email: string; role: InvitedRole }>({ defaultValues: { role: "member" } });
  const { data: pending = [], error } = useQuery(trpc.invitations.list.queryOptions({ workspace }));
  const invite = useMutation(trpc.invitations.create.mutationOptions());
  const revoke = useMutation(trpc.invitations.revoke.mutationOptions({ onSuccess: () => invite.reset() }));

  const [projectIds, setProjectIds] = useState<string[] | null>(null);
  const emailHint = sendsMail
    ? "The link is mailed there."
    : "This server sends no mail, so pass the link on yourself.";
  return (
    <Section title="Invitations" lead="Each lets one person in, within 7 days.">
      <div className="card divide-y">
        <Form
          form={form}
          onSubmit={({ email, role }) =>
            invite.mutate({
              workspace,
              role,
              email: email || undefined,
              projectIds: role === "admin" ? null : projectIds,
            })
          }
          className="space-y-4 p-5"
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              label="Email"
              hint={`Optional. Only that address can accept. ${emailHint}`}
              {...form.register("email")}
              type="email"
              autoComplete="off"
            />
            <SelectField
              label="Role"
              hint={ROLE_MEANINGS[form.watch("role")]}
              choices={roleChoices(INVITED_ROLES)}
              defaultValue="member"
              {...form.register("role")}
            />
          </div>
          {form.watch("role") !== "admin" && <ProjectLimit value={projectIds} onChange={setProjectIds} />}
          <ErrorNote error={invite.error ?? error} />
          <Button type="submit" variant="primary" icon={UserPlus} busy={invite.isPending}>
            Invite
          </Button>
          <div role="status" className="empty:hidden">
            {invite.data && (
              <CopyField
                label="Invitation link"
                hint={NEXT_STEPS[invite.data.mail]}
                value={invite.data.link}
              />
            )}
          </div>
        </Form>
        {pending.map(({ id, email, role, expiresAt }) => {
          const Icon = email ? Mail : Link2;
          return (
            <div key={id} className="flex items-center gap-3 px-5 py-3">
              <Icon className="size-4 shrink-0 text-muted" />
              <div className="min-w-0 flex-1">
                <p className="wrap-anywhere font-medium">{email ?? "Whoever has the link"}</p>
                <p className="text-muted text-xs">
                  {capitalise(role)}, until {expiresAt.slice(0, 10)}
                </p>
              </div>
              <ConfirmButton
                aria-label={`Revoke the invitation for ${email ?? "a link"}`}
                question="Revoke this invitation?"
                consequence="Its link stops working."
                confirmation="Revoke invitation"
                onConfirm={() => revoke.mutateAsync({ workspace, invitationId: id })}
              >
                Revoke
              </ConfirmButton>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
