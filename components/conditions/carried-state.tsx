import { useMutation, useQuery } from "@tanstack/react-query";
import { Eraser } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

export function CarriedState({ gameId }: { gameId: string }): ReactNode {
  const { games } = useTRPC();
  const input = { workspace: useWorkspace(), gameId };
  const { data, error } = useQuery(games.carriedState.queryOptions(input));
  const clear = useMutation(games.clearCarriedState.mutationOptions());
  return (
    <Section
      title="Carried state"
      lead="What the last returning player saved. It is encrypted, and never shown."
    >
      <ErrorNote error={error} />
      {data && (
        <div className="card flex flex-wrap items-center justify-between gap-3 p-5">
          <div className="text-muted">
            {data.length === 0 && "Nothing yet. The next check starts as a new player."}
            {data.map(({ device, savedAt }) => (
              <p key={device}>
                Saved on {device} <TimeAgo time={savedAt} />
              </p>
            ))}
          </div>
          {data.length > 0 && (
            <ConfirmButton
              icon={Eraser}
              question="Clear the carried state?"
              consequence="The next check starts as a new player. A fault that only an old save brings out will no longer show."
              confirmation="Clear it"
              onConfirm={() => clear.mutateAsync(input)}
            >
              Clear state
            </ConfirmButton>
          )}
        </div>
      )}
    </Section>
  );
}
