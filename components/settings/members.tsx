import { useMutation, useQuery } from "@tanstack/react-query";
import { DoorOpen, Pencil, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mayManage } from "@/core/workspace/membership";
import { isAtLeast } from "@/core/workspace/roles";
import { type Outputs, useTRPC } from "../api/trpc";
import { useStanding } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";
import { LimitButton, ProjectNames } from "./project-limit";
import { RoleDialog } from "./role-dialog";

type Member = Outputs["members"]["list"][number];

export function Members({ initial, ownId }: { initial: Member[]; ownId: string }): ReactNode {
  const workspace = useWorkspace();
  const { data: members } = useQuery(
    useTRPC().members.list.queryOptions({ workspace }, { initialData: initial }),
  );
  const owners = members.filter(({ role }) => role === "owner");
  return (
    <Section
      title="Members"
      lead="An admin who is demoted or removed loses the invitations and API keys that they made."
    >
      <ul className="card divide-y">
        {members.map((member) => (
          <MemberRow
            key={member.userId}
            member={member}
            isSelf={member.userId === ownId}
            isLastOwner={owners.length === 1 && owners[0] === member}
          />
        ))}
      </ul>
    </Section>
  );
}

function MemberRow({
  member,
  isSelf,
  isLastOwner,
}: {
  member: Member;
  isSelf: boolean;
  isLastOwner: boolean;
}): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();

  const ownRole = useStanding().role;
  const [changing, setChanging] = useState(false);
  const { userId, email, role } = member;

  const remove = useMutation(trpc.members.remove.mutationOptions());
  const leave = useMutation(trpc.workspaces.leave.mutationOptions({ onSuccess: () => location.assign("/") }));
  const manageable = mayManage(ownRole, role) && !isLastOwner;
  return (
    <li className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-3">
        <span
          aria-hidden
          className="grid size-9 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent uppercase"
        >
          {email.charAt(0)}
        </span>
        <div className="min-w-0 flex-1 basis-40">
          <p className="wrap-anywhere font-medium">
            {email} {isSelf && <span className="font-normal text-muted">(you)</span>}
          </p>
          <p className="text-muted text-xs">
            Joined <TimeAgo time={member.joinedAt} />
          </p>
          <ProjectNames projectIds={member.projectIds} />
        </div>
        {manageable && !isAtLeast(role, "admin") && <LimitButton member={member} />}
        {manageable ? (
          <Button
            icon={Pencil}
            aria-label={`${capitalise(role)}: change the role of ${email}`}
            onClick={() => setChanging(true)}
          >
            {capitalise(role)}
          </Button>
        ) : (
          <span className="text-muted">{capitalise(role)}</span>
        )}
        {isSelf && !isLastOwner && (
          <ConfirmButton
            variant="quiet"
            icon={DoorOpen}
            aria-label="Leave this workspace"
            title="Leave"
            question="Leave this workspace?"
            consequence="You will need a new invitation to come back. Invitations and API keys that you made stop working."
            confirmation="Leave"
            onConfirm={() => leave.mutateAsync({ workspace })}
          />
        )}
        {!isSelf && manageable && (
          <ConfirmButton
            variant="quiet"
            icon={UserMinus}
            aria-label={`Remove ${email}`}
            title="Remove"
            question={`Remove ${email}?`}
            consequence="They are signed out at once. Invitations and API keys that they made stop working."
            confirmation="Remove"
            onConfirm={() => remove.mutateAsync({ workspace, userId })}
          />
        )}
      </div>
      {changing && <RoleDialog member={member} onClose={() => setChanging(false)} />}
    </li>
  );
}
