import { createContext, useContext } from "react";
import { may, type Permission, type Standing } from "@/core/workspace/permissions";

/** Set by the shell. Outside it, as on a shared report, nothing can be changed. */
export const StandingContext = createContext<Standing>({ role: "viewer" });

export function useStanding(): Standing {
  return useContext(StandingContext);
}

/** Whether to leave out what is the whole workspace's. The server checks again. */
export function useIsLimited(): boolean {
  return Boolean(useStanding().projectIds);
}

/** Whether to show a control that needs a permission. The server checks again. */
export function useCan(needed: Permission): boolean {
  return may(useStanding(), needed);
}
