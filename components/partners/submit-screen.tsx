"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { TextField } from "../forms/fields";
import { ZipField } from "../forms/file-field";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { sendZip } from "../games/send-zip";
import { nameFrom } from "../games/upload-button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { Section } from "../ui/section";
import { pollFor, SubmissionRow } from "./submission-row";

export function SubmitScreen({
  token,
  initial,
}: {
  token: string;
  initial: Outputs["uploadLinks"]["describe"];
}): ReactNode {
  const { data, error } = useQuery(
    useTRPC().uploadLinks.describe.queryOptions(
      { token },
      { initialData: initial, refetchInterval: ({ state }) => pollFor(state.data?.submissions) },
    ),
  );
  const [file, setFile] = useState<File>();
  const [sent, setSent] = useState(0);
  const { form, draft, edit, bind } = useDraft({ name: initial.submissions[0]?.gameName ?? "" });
  const upload = useMutation({
    mutationFn: (zip: File) =>
      sendZip("/api/submissions", zip, { token, name: draft.name }, { onProgress: setSent }),
  });

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    upload.reset();
    if (!draft.name) edit({ name: nameFrom(chosen) });
  }

  return (
    <div className="space-y-8">
      <PageHeader
        title={`Send a build to ${data.workspaceName}`}
        lead={`This link is for ${data.name}. Playproof plays the build in a real browser and shows you its report. Then a person approves or rejects it.`}
      />
      <ErrorNote error={error} />
      <Form form={form} onSubmit={() => file && upload.mutate(file)} className="card space-y-4 p-5">
        <ZipField onChoose={choose} />
        <TextField
          label="Game name"
          hint="For a new build of a game, use the same name again."
          required
          maxLength={80}
          {...bind("name")}
        />
        {upload.isPending && (
          <progress aria-label="Upload" value={sent} className="block w-full accent-action" />
        )}
        <SaveRow label="Send and check" done="Sent." saving={{ ...upload, error: upload.error?.message }} />
      </Form>
      {data.submissions.length > 0 && (
        <Section title="Sent so far">
          <ul className="card divide-y">
            {data.submissions.map((submission) => (
              <SubmissionRow
                key={submission.id}
                submission={submission}
                reportUrl={(runId) => `/share/${token}.${runId}`}
              />
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}
