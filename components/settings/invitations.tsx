import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2, Mail, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { INVITED_ROLES, type InvitedRole } from "@/core/membership";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CopyField } from "../forms/copy-field";
import { SelectField, submitting, TextField } from "../forms/fields";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { ROLE_MEANINGS, roleChoices } from "./roles";

const NEXT_STEPS = {
  none: "Pass it on now: it is not shown again.",
  sent: "It has been mailed. You can also pass it on yourself.",
  failed: "The mail could not be sent; the server's log says why. Pass the link on yourself.",
};

export function Invitations({ sendsMail }: { sendsMail: boolean }): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const [role, setRole] = useState<InvitedRole>("member");
  const { data: pending = [], error } = useQuery(trpc.invitations.list.queryOptions({ workspace }));
  const invite = useMutation(trpc.invitations.create.mutationOptions());
  const revoke = useMutation(trpc.invitations.revoke.mutationOptions({ onSuccess: () => invite.reset() }));
  const submit = submitting((field) =>
    invite.mutate({ workspace, role, email: field("email") || undefined }),
  );
  const emailHint = sendsMail
    ? "The link is mailed there."
    : "This server sends no mail, so pass the link on yourself.";
  return (
    <Section title="Invitations" lead="Each lets one person in, within 7 days.">
      <div className="card divide-y">
        <form onSubmit={submit} className="space-y-4 p-5">
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              label="Email"
              hint={`Optional. Only that address can accept. ${emailHint}`}
              name="email"
              type="email"
              autoComplete="off"
            />
            <SelectField
              label="Role"
              hint={ROLE_MEANINGS[role]}
              choices={roleChoices(INVITED_ROLES)}
              value={role}
              onChange={(event) => setRole(event.target.value as InvitedRole)}
            />
          </div>
          <ErrorNote error={invite.error ?? revoke.error ?? error} />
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
        </form>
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
              <Button
                aria-label={`Revoke the invitation for ${email ?? "a link"}`}
                onClick={() => revoke.mutate({ workspace, invitationId: id })}
              >
                Revoke
              </Button>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
