import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { mayManage } from "@/core/workspace/membership";
import { isAtLeast, ROLES, type Role } from "@/core/workspace/roles";
import { useTRPCClient } from "../api/trpc";
import { useStanding } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { SelectField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { usePlainEditForm } from "../forms/use-edit-form";
import { Modal } from "../ui/modal";
import { ROLE_MEANINGS, roleChoices } from "./roles";

interface Props {
  member: { userId: string; email: string; role: Role };
  onClose(): void;
}

export function RoleDialog({ member: { userId, email, role }, onClose }: Props): ReactNode {
  const { members } = useTRPCClient();
  const workspace = useWorkspace();
  const router = useRouter();
  const ownRole = useStanding().role;
  const { form, draft, bind, save, saving } = usePlainEditForm({
    stored: { role },

    async send({ settings, before }) {
      await members.changeRole.mutate({ workspace, userId, ...settings, seen: before });
      onClose();
      // It may be their own.
      router.refresh();
    },
  });
  const losesKeys = isAtLeast(role, "admin") && !isAtLeast(draft.role, "admin");
  return (
    <Modal title={`Change the role of ${email}`} onClose={onClose}>
      <Form form={form} onSubmit={save} className="space-y-4">
        <SelectField
          label="New role"
          hint={ROLE_MEANINGS[draft.role]}
          choices={roleChoices(ROLES.filter((other) => mayManage(ownRole, other)))}
          {...bind("role")}
        />
        <p aria-live="polite" className="rounded-lg bg-warn-soft px-3 py-2 text-warn empty:hidden">
          {losesKeys && "The API keys and invitations that they made are deleted for good."}
        </p>
        <SaveRow label="Change role" done="" saving={saving} />
      </Form>
    </Modal>
  );
}
