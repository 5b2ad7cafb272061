"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Eye } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from "@/core/limits";
import { plural } from "@/core/text";
import { type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { type Choices, projectChoices, SelectField, submitting, TextAreaField } from "../forms/fields";
import { FileField } from "../forms/file-field";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { ImportPreview } from "./import-preview";

const EXAMPLE =
  "url, name, tags\nhttps://games.example/space-hop/, Space Hop, arcade\nhttps://games.example/tiles/, Tiles, puzzle; featured";
const ENCODINGS: Choices = [
  ["", "Detect it"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1254", "Turkish"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
];

/** Not read as text here: the server works out its encoding. */
async function base64Of(file: File): Promise<string> {
  return btoa(
    Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
}

export function ImportScreen({ projects }: { projects: Project[] }): ReactNode {
  const { catalogue } = useTRPC();
  const workspace = useWorkspace();
  const [file, setFile] = useState<File>();
  const [fault, setFault] = useState<string>();
  const preview = useMutation(catalogue.previewImport.mutationOptions());
  const save = useMutation(catalogue.import.mutationOptions());
  const [guessed, setGuessed] = useState(false);

  const submit = submitting(async (field) => {
    forgetPreview();
    if ((file ?? new Blob([field("text")])).size > MAX_IMPORT_BYTES) return setFault(IMPORT_TOO_LARGE);
    const list = file
      ? await base64Of(file).then(
          (base64) => ({ base64, encoding: field("encoding") || undefined }),
          () => null,
        )
      : { text: field("text") };
    if (!list) return setFault("The file has changed or moved. Choose it again.");
    preview.mutate(
      { workspace, list, projectId: field("project") },
      { onSuccess: ({ encoding }) => setGuessed(encoding !== null && !encoding.startsWith("utf")) },
    );
  });

  function forgetPreview(): void {
    setFault(undefined);
    preview.reset();
    save.reset();
  }

  return (
    <>
      <PageHeader
        title="Import games"
        lead="Nothing is saved until you have seen the preview. Importing a list again makes no duplicates."
        back={{ href: `/${workspace}/catalogue`, label: "Catalogue" }}
      />
      <form onSubmit={submit} onChange={forgetPreview} className="card space-y-4 p-5">
        <div hidden={Boolean(file)}>
          <TextAreaField
            label="Paste a list"
            hint="One address on each line, or a table with a url column, and any of name, project, tags and devices."
            name="text"
            spellCheck={false}
            wrap="off"
            placeholder={EXAMPLE}
            className="h-36! font-mono"
          />
        </div>
        <div className="grid gap-4 sm:grid-cols-2">
          <FileField
            label={file ? "CSV file" : "Or choose a CSV file"}
            accept=".csv,.tsv,.txt"
            onChoose={(chosen) => {
              setFile(chosen);
              setGuessed(false);
            }}
          />
          <SelectField
            label="Project"
            hint="For new games whose rows name none."
            name="project"
            choices={projectChoices(projects)}
          />
          {file && guessed && (
            <SelectField
              label="Encoding"
              hint="This file is not Unicode. If names look wrong, choose another."
              name="encoding"
              choices={ENCODINGS}
            />
          )}
        </div>
        <ErrorNote error={fault ?? preview.error} />
        <Button
          type="submit"
          variant={preview.data ? "secondary" : "primary"}
          icon={Eye}
          busy={preview.isPending}
        >
          Preview
        </Button>
      </form>
      <div role="status" className="empty:hidden">
        {save.data && (
          <EmptyState
            icon={CircleCheck}
            title={`Added ${plural(save.data.counts.add, "game")}, and updated ${save.data.counts.update}`}
            text="Give them a schedule, or select them in the catalogue and check them now."
          >
            <div className="flex flex-wrap justify-center gap-2">
              <Link href={`/${workspace}/schedules`} className={buttonClass("primary")}>
                Schedule checks
              </Link>
              <Link href={`/${workspace}/catalogue`} className={buttonClass()}>
                Open the catalogue
              </Link>
            </div>
          </EmptyState>
        )}
      </div>
      {preview.data && !save.data && (
        <ImportPreview plan={preview.data} saving={save} onImport={() => save.mutate(preview.variables)} />
      )}
    </>
  );
}
