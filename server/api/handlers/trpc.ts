import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { isOwnOrigin } from "../request";
import { appRouter } from "../router";
import { createContext } from "../trpc";

export async function handleTrpc(request: Request, platform: Platform = sharedPlatform()): Promise<Response> {
  const { headers, method } = request;
  if (method !== "GET" && !isOwnOrigin(platform.config, headers.get("origin"), headers.get("host"))) {
    return new Response("Changes are accepted only from Playproof's own pages.", { status: 403 });
  }
  return fetchRequestHandler({
    endpoint: "/api/trpc",
    req: request,
    router: appRouter,
    createContext: () => createContext(platform, headers),
    responseMeta: () => ({ headers: new Headers({ "cache-control": "no-store" }) }),
  });
}
