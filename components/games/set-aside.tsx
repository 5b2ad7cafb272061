import { useMutation, useQuery } from "@tanstack/react-query";
import { Pause, Play, UserCheck, UserX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { type Game, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";

const PAUSED = "No schedule checks a paused game, and it opens no incident.";
const VERIFIED =
  "A game that is verified by hand opens no incident, until its files change or a check finds a new fault.";

export function SetAside({ game }: { game: Game }): ReactNode {
  const { catalogue } = useTRPC();
  const input = { workspace: useWorkspace(), gameIds: [game.id] };
  const pause = useMutation(catalogue.pause.mutationOptions());
  const verify = useMutation(catalogue.verify.mutationOptions());
  return (
    <>
      <Button
        icon={game.paused ? Play : Pause}
        busy={pause.isPending}
        onClick={() => pause.mutate({ ...input, paused: !game.paused })}
      >
        {game.paused ? "Resume" : "Pause"}
      </Button>
      {game.verifiedBy && (
        <Button
          icon={UserX}
          busy={verify.isPending}
          onClick={() => verify.mutate({ ...input, verified: false })}
        >
          End verification
        </Button>
      )}
      {!game.verifiedBy && ["broken", "degraded", "inconclusive"].includes(game.status) && (
        <ConfirmButton
          icon={UserCheck}
          question={`Have you played ${game.name}?`}
          consequence={VERIFIED}
          confirmation="It works"
          onConfirm={() => verify.mutateAsync({ ...input, verified: true })}
        >
          Verify by hand
        </ConfirmButton>
      )}
      <ErrorNote error={pause.error} />
    </>
  );
}

/** What a game's verdict does not say. */
export function GameNotes({ game }: { game: Game }): ReactNode {
  const workspace = useWorkspace();
  const { data } = useQuery(
    useTRPC().changes.list.queryOptions({ workspace, gameId: game.id }, { refetchInterval: 30_000 }),
  );
  return (
    <div className="space-y-1 rounded-lg bg-accent-soft px-3 py-2 empty:hidden">
      {game.paused && <p>It is paused. {PAUSED}</p>}
      {game.verifiedBy && (
        <p className="wrap-anywhere">
          {game.verifiedBy} has played it. {VERIFIED}
        </p>
      )}
      {data?.items[0] && (
        <Link href={`/${workspace}/changes?game=${game.id}`} className="link block">
          It has changed, and that waits for approval.
        </Link>
      )}
    </div>
  );
}

export function BulkSetAside({
  gameIds,
  onDone,
}: {
  gameIds: string[];
  onDone(words: string): void;
}): ReactNode {
  const { catalogue } = useTRPC();
  const input = { workspace: useWorkspace(), gameIds };
  const some = plural(gameIds.length, "game");
  const pause = useMutation(
    catalogue.pause.mutationOptions({
      onSuccess: (_, { paused }) => onDone(`${paused ? "Paused" : "Resumed"} ${some}.`),
    }),
  );
  const verify = useMutation(
    catalogue.verify.mutationOptions({
      onSuccess: (_, { verified }) =>
        onDone(`${verified ? "Verified" : "Ended the verification of"} ${some}.`),
    }),
  );
  return (
    <div className="space-y-4">
      <p className="text-muted">{PAUSED}</p>
      <div className="flex gap-2">
        <Button onClick={() => pause.mutate({ ...input, paused: true })}>Pause</Button>
        <Button onClick={() => pause.mutate({ ...input, paused: false })}>Resume</Button>
      </div>
      <p className="text-muted">{VERIFIED}</p>
      <div className="flex gap-2">
        <Button onClick={() => verify.mutate({ ...input, verified: true })}>Verify by hand</Button>
        <Button onClick={() => verify.mutate({ ...input, verified: false })}>End verification</Button>
      </div>
      <ErrorNote error={pause.error ?? verify.error} />
    </div>
  );
}
