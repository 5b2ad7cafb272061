import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type CredentialNames, type CredentialsChange, keeping } from "@/core/checks/credentials";
import { type Game, useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { KEPT, type SecretRow, SecretRows } from "./secret-rows";

interface Draft {
  headers: SecretRow[];
  cookies: SecretRow[];
  username: string;
  password: string;
}

function draftOf({ headers, cookies, basicAuth }: CredentialsChange): Draft {
  const rows = (entries: { name: string }[]): SecretRow[] =>
    entries.map(({ name }, rowId) => ({ rowId, name }));
  return {
    headers: rows(headers),
    cookies: rows(cookies),
    username: basicAuth?.username ?? "",
    password: "",
  };
}

function settingsOf({ headers, cookies, username, password }: Draft): CredentialsChange {
  const entries = (rows: SecretRow[]) => rows.map(({ name, value }) => ({ name, value }));
  const basicAuth = username || password ? { username, password: password || undefined } : null;
  return { headers: entries(headers), cookies: entries(cookies), basicAuth };
}

export function CredentialsForm({ game }: { game: Game }): ReactNode {
  const { data, error } = useQuery(
    useTRPC().games.credentials.queryOptions({ workspace: useWorkspace(), gameId: game.id }),
  );
  return data ? <Editor game={game} stored={data} /> : <ErrorNote error={error} />;
}

function Editor({ game, stored }: { game: Game; stored: CredentialNames }): ReactNode {
  const { games } = useTRPCClient();
  const input = { workspace: useWorkspace(), gameId: game.id };
  const { form, draft, edit, bind, save, saving } = useEditForm({
    stored: keeping(stored),
    draftOf,
    settingsOf,
    // They are meant for the address that is shown.
    send: ({ changes, seen }) =>
      games.setCredentials.mutate({ ...input, credentials: changes, seen: { ...seen, target: game.target } }),
  });
  return (
    <Section
      title="Credentials"
      lead={`For a game behind a login. They go only to ${new URL(game.target).hostname}, and are never shown again.`}
    >
      <Form form={form} onSubmit={save} className="card space-y-5 p-5">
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
          <TextField label="Basic auth user" autoComplete="off" {...bind("username")} />
          <TextField
            label="Basic auth password"
            type="password"
            autoComplete="new-password"
            placeholder={stored.username ? KEPT : undefined}
            {...bind("password")}
          />
        </div>
        <SaveRow label="Save credentials" saving={saving} />
      </Form>
    </Section>
  );
}
