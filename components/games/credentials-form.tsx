import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { CredentialNames } from "@/core/credentials";
import { type Game, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { KEPT, type SecretRow, SecretRows } from "./secret-rows";

interface Draft {
  headers: SecretRow[];
  cookies: SecretRow[];
  username: string;
  password: string;
}

function draftOf({ headers, cookies, username }: CredentialNames): Draft {
  const rows = (names: string[]): SecretRow[] => names.map((name, rowId) => ({ rowId, name }));
  return { headers: rows(headers), cookies: rows(cookies), username: username ?? "", password: "" };
}

export function CredentialsForm({ game }: { game: Game }): ReactNode {
  const trpc = useTRPC();
  const input = { workspace: useWorkspace(), gameId: game.id };
  const { data: stored, error } = useQuery(trpc.games.credentials.queryOptions(input));
  const [edited, setEdited] = useState<Draft>();
  const save = useMutation(
    trpc.games.setCredentials.mutationOptions({ onSuccess: () => setEdited(undefined) }),
  );
  const draft = edited ?? (stored && draftOf(stored));
  if (!draft) return <ErrorNote error={error} />;

  const edit = (change: Partial<Draft>): void => {
    save.reset();
    setEdited({ ...draft, ...change });
  };
  const submit = submitting(() => {
    const entries = (rows: SecretRow[]) => rows.map(({ name, value }) => ({ name, value }));
    const { username, password } = draft;
    const basicAuth = username || password ? { username, password: password || undefined } : null;
    save.mutate({
      ...input,
      credentials: { headers: entries(draft.headers), cookies: entries(draft.cookies), basicAuth },
    });
  });

  return (
    <Section
      title="Credentials"
      lead={`For a game behind a login. They go only to ${new URL(game.target).hostname}, and are never shown again.`}
    >
      <form method="post" onSubmit={submit} className="card space-y-5 p-5">
        <div className="grid gap-5 lg:grid-cols-2">
          <SecretRows
            kind="Header"
            example="X-Preview-Token"
            rows={draft.headers}
            onChange={(headers) => edit({ headers })}
          />
          <SecretRows
            kind="Cookie"
            example="session"
            rows={draft.cookies}
            onChange={(cookies) => edit({ cookies })}
          />
          <TextField
            label="Basic auth user"
            autoComplete="off"
            value={draft.username}
            onChange={(event) => edit({ username: event.target.value })}
          />
          <TextField
            label="Basic auth password"
            type="password"
            autoComplete="new-password"
            placeholder={stored?.username ? KEPT : undefined}
            value={draft.password}
            onChange={(event) => edit({ password: event.target.value })}
          />
        </div>
        <SaveRow label="Save credentials" saving={save} />
      </form>
    </Section>
  );
}
