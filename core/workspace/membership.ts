import { isAtLeast, type Role } from "./roles";

/** A link can fall into other hands, so only someone who has joined can be made an owner. */
export const INVITED_ROLES = ["viewer", "member", "admin"] as const satisfies Role[];
export type InvitedRole = (typeof INVITED_ROLES)[number];

/** Whether `actor` may give this role, or change or remove someone who has it. */
export function mayManage(actor: Role, role: Role): boolean {
  return isAtLeast(actor, "admin") && isAtLeast(actor, role);
}
