import { createContext, useContext } from "react";
import { isAtLeast, type Role } from "@/core/workspace/roles";

/** Set by the shell. Outside it, as on a shared report, nothing can be changed. */
export const RoleContext = createContext<Role>("viewer");

export function useRole(): Role {
  return useContext(RoleContext);
}

/** Whether to show a control that needs a role. The server checks again. */
export function useCan(needed: Role): boolean {
  return isAtLeast(useRole(), needed);
}
