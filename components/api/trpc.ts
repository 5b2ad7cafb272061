import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/api/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
export type Project = Outputs["projects"]["list"][number];
export type Game = Outputs["games"]["get"];
export type RunSummary = Game["history"][number];
export type RunPage = Outputs["runs"]["list"];
export type Template = Outputs["templates"]["get"];
export type Run = Outputs["runs"]["get"];
