import type { inferRouterOutputs } from "@trpc/server";
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { may, type Permission } from "@/core/workspace/permissions";
import { sharedPlatform } from "@/server/platform/platform";
import { PAGE_PATH_HEADER } from "./request";
import { type AppRouter, appRouter } from "./router";
import { createContext } from "./trpc";

type Api = ReturnType<AppRouter["createCaller"]>;
type Account = inferRouterOutputs<AppRouter>["account"]["me"];

/** The procedures, called as the user whose page is being rendered. */
export const pageApi = cache(async (): Promise<Api> => {
  // Awaited first: during a build this is where rendering stops, and there is no platform.
  const requestHeaders = await headers();
  return appRouter.createCaller(await createContext(sharedPlatform(), requestHeaders));
});

/** Loads a page's data, or else sends the visitor to sign in or to the "not found" page. */
export async function loadPage<T>(load: (api: Api) => Promise<T>): Promise<T> {
  const api = await pageApi();
  try {
    return await load(api);
  } catch (error) {
    const code = codeOf(error);
    if (code === "UNAUTHORIZED") {
      redirect(`/sign-in?next=${encodeURIComponent((await headers()).get(PAGE_PATH_HEADER) ?? "/")}`);
    }
    if (code === "NOT_FOUND" || code === "FORBIDDEN" || code === "BAD_REQUEST") notFound();
    throw error;
  }
}

/** For a page that needs a permission, and loads nothing that would ask for it. */
export async function joinedWorkspace(
  slug: string,
  needed: Permission = "workspace:read",
): Promise<{ account: Account; workspace: Account["workspaces"][number] }> {
  const account = await loadPage((api) => api.account.me());
  const workspace = account.workspaces.find((joined) => joined.slug === slug && may(joined, needed));
  return { account, workspace: workspace ?? notFound() };
}

/** The signed-in user's account, or null for a visitor. */
export const currentAccount = cache(async (): Promise<Account | null> => {
  const api = await pageApi();
  return api.account.me().catch((error: unknown) => {
    if (codeOf(error) === "UNAUTHORIZED") return null;
    throw error;
  });
});

function codeOf(error: unknown): unknown {
  return (error as { code?: unknown }).code;
}
