import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Section } from "../ui/section";

const ROW = "flex flex-wrap items-center justify-between gap-3 px-5 py-3";

/** Which of an uploaded game's builds are given its template's secrets. */
export function BuildSecrets({ gameId }: { gameId: string }): ReactNode {
  const { variables } = useTRPC();
  const workspace = useWorkspace();
  const { data: trust } = useQuery(variables.buildTrust.queryOptions({ workspace, gameId }));
  const allow = useMutation(variables.trustBuild.mutationOptions());
  const withdraw = useMutation(variables.distrustKey.mutationOptions());
  if (!trust || (!trust.untrusted && trust.keys.length === 0)) return null;
  const { untrusted, keys } = trust;
  const source = untrusted?.keyName ? `builds from the key "${untrusted.keyName}"` : "this build";
  return (
    <Section
      title="Secrets for builds"
      lead="A build can read what is typed into it, so each source must be allowed."
    >
      <div className="card divide-y">
        {untrusted && (
          <div className={ROW}>
            <p className="wrap-anywhere text-warn">
              The current build, {untrusted.label}, gets no secrets. A check that needs one is inconclusive.
            </p>
            <ConfirmButton
              question={`Give secrets to ${source}?`}
              consequence="Whoever made or uploads such a build can read every secret that this game's template uses."
              confirmation="Allow"
              onConfirm={() => allow.mutateAsync({ workspace, buildId: untrusted.buildId })}
            >
              Allow secrets
            </ConfirmButton>
          </div>
        )}
        {keys.map(({ id, name }) => (
          <div key={id} className={ROW}>
            <p className="wrap-anywhere">Builds from the key "{name}" get secrets.</p>
            <ConfirmButton
              question={`Stop giving secrets to builds from "${name}"?`}
              consequence="Checks of those builds will be inconclusive if they need one."
              confirmation="Stop"
              onConfirm={() => withdraw.mutateAsync({ workspace, gameId, keyId: id })}
            >
              Stop
            </ConfirmButton>
          </div>
        ))}
      </div>
    </Section>
  );
}
