import { useMutation, useQuery } from "@tanstack/react-query";
import Image from "next/image";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { CopyField } from "../forms/copy-field";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";

export function BadgeSection({ gameId }: { gameId: string }): ReactNode {
  const trpc = useTRPC();
  const input = { workspace: useWorkspace(), gameId };
  const { data: url, error } = useQuery(trpc.badges.url.queryOptions(input));
  const create = useMutation(trpc.badges.create.mutationOptions());
  const revoke = useMutation(trpc.badges.revoke.mutationOptions());
  return (
    <Section
      title="Status badge"
      lead="A public image of this game's status, and nothing else, for a README or a wiki."
    >
      <div className="card space-y-4 p-5">
        {url && (
          <>
            <Image
              src={new URL(url).pathname}
              alt="The badge"
              width={140}
              height={20}
              className="h-5 w-auto"
            />
            <CopyField label="Markdown" value={`![Playproof status](${url})`} />
          </>
        )}
        <ErrorNote error={create.error ?? error} />
        {url ? (
          <ConfirmButton
            question="Revoke this badge?"
            consequence="Every page that shows it gets a broken image. A new badge has another address."
            confirmation="Revoke for good"
            onConfirm={() => revoke.mutateAsync(input)}
          >
            Revoke badge
          </ConfirmButton>
        ) : (
          <Button busy={create.isPending} onClick={() => create.mutate(input)}>
            Create badge
          </Button>
        )}
      </div>
    </Section>
  );
}
