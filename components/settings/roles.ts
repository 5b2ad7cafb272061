import type { Role } from "@/core/workspace/roles";
import type { Choices } from "../forms/fields";
import { capitalise } from "../ui/format";

export const ROLE_MEANINGS: Record<Role, string> = {
  viewer: "Sees games, runs and incidents, and changes nothing.",
  member: "Edits games, templates and schedules, and starts checks.",
  admin: "Does what a member does, manages members, alert channels and API keys, and reads the audit log.",
  owner: "Does what an admin does, manages owners, and can export or delete the workspace.",
};

export function roleChoices(roles: readonly Role[]): Choices {
  return roles.map((role) => [role, capitalise(role)]);
}
