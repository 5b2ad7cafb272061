import { createContext, useContext } from "react";
import { isAtLeast, type Role } from "@/core/workspace/roles";

/** Set by the shell. Outside it, as on a shared report, nothing can be changed. */
export const RoleContext = createContext<Role>("viewer");

/** Set by the shell, for someone who sees only some projects. */
export const LimitedContext = createContext(false);

/** Whether to leave out what is the whole workspace's. The server checks again. */
export function useIsLimited(): boolean {
  return useContext(LimitedContext);
}

/** A member of the whole workspace, who answers for what partners send. */
export function useCanDecide(): boolean {
  const isLimited = useIsLimited();
  return useCan("member") && !isLimited;
}

export function useRole(): Role {
  return useContext(RoleContext);
}

/** Whether to show a control that needs a role. The server checks again. */
export function useCan(needed: Role): boolean {
  return isAtLeast(useRole(), needed);
}
