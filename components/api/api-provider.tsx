"use client";

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpBatchLink, isTRPCClientError } from "@trpc/client";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import type { AppRouter } from "@/server/api/router";
import { mayLeave } from "./history-guard";
import { sendOnceLink } from "./send-once";
import { TRPCProvider } from "./trpc";

/** The page that Back or Forward last led to. The router shows it as it was first loaded, however long ago. */
let restoredPath: string | undefined;

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // Each page arrives with fresh data, which a copy kept from an earlier visit would hide.
      queries: {
        gcTime: 0,
        staleTime: 1000,
        retry: 1,
        refetchOnMount: () => (restoredPath && restoredPath === location.pathname ? "always" : true),
      },
      // Without a network, say so; the default is to wait in silence.
      mutations: { networkMode: "always" },
    },
    // The page then leads to signing in. A refused change only says so, and keeps what was typed.
    queryCache: new QueryCache({
      onError: (error) =>
        isTRPCClientError<AppRouter>(error) && error.data?.code === "UNAUTHORIZED" && location.reload(),
    }),
    mutationCache: new MutationCache({ onSuccess: () => void client.invalidateQueries() }),
  });
  return client;
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  const [trpcClient] = useState(() =>
    createTRPCClient<AppRouter>({ links: [sendOnceLink, httpBatchLink({ url: "/api/trpc" })] }),
  );
  const router = useRouter();
  useEffect(() => {
    // Listeners are called in the order that they were added, and the router adds its own after this.
    const onHistory = (event: PopStateEvent): void => {
      if (!mayLeave()) {
        event.stopImmediatePropagation();
        return;
      }
      restoredPath = location.pathname;
      // After the router's own listener, which would discard it.
      setTimeout(() => router.refresh());
    };
    addEventListener("popstate", onHistory);
    return () => removeEventListener("popstate", onHistory);
  }, [router]);
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
