"use client";

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpBatchLink, isTRPCClientError } from "@trpc/client";
import { type ReactNode, useState } from "react";
import type { AppRouter } from "@/server/api/router";
import { TRPCProvider } from "./trpc";

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // Each page arrives with fresh data, which a copy kept from an earlier visit would hide.
      queries: { gcTime: 0, staleTime: 1000, retry: 1 },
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
    createTRPCClient<AppRouter>({ links: [httpBatchLink({ url: "/api/trpc" })] }),
  );
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
