"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Eye } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text/text";
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from "@/core/workspace/limits";
import { type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { type Choices, projectChoices, SelectField, TextAreaField } from "../forms/fields";
import { FileField } from "../forms/file-field";
import { Form } from "../forms/form";
import { useDraft } from "../forms/use-draft";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { ImportPreview } from "./import-preview";

const EXAMPLE =
  "url, name, tags\nhttps://games.example/space-hop/, Space Hop, arcade\nhttps://games.example/tiles/, Tiles, puzzle; featured";
const ENCODINGS: Choices = [
  ["utf-8", "Unicode (UTF-8 or UTF-16)"],
  ["windows-1252", "Western European (Windows-1252)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["windows-1258", "Vietnamese (Windows-1258)"],
  ["windows-874", "Thai (Windows-874)"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese (Shift-JIS)"],
  ["gb18030", "Simplified Chinese (GBK)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
];

/** Not read as text here: the server decodes it. */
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

  const { form, draft, edit, bind } = useDraft({
    text: "",
    projectId: projects[0]?.id ?? "",
    encoding: "utf-8",
  });

  async function submit(): Promise<void> {
    const { text, projectId, encoding } = draft;
    forgetPreview();
    if ((file ?? new Blob([text])).size > MAX_IMPORT_BYTES) return setFault(IMPORT_TOO_LARGE);
    const list = file
      ? await base64Of(file).then(
          (base64) => ({ base64, encoding }),
          () => null,
        )
      : { text };
    if (!list) return setFault("The file has changed or moved. Choose it again.");
    preview.mutate({ workspace, list, projectId });
  }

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
      <Form form={form} onSubmit={submit} onChange={forgetPreview} className="card space-y-4 p-5">
        <div hidden={Boolean(file)}>
          <TextAreaField
            label="Paste a list"
            hint="One address on each line, or a table with a url column, and any of name, project, tags and devices."
            {...bind("text")}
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
              edit({ encoding: "utf-8" });
            }}
          />
          <SelectField
            label="Project"
            hint="For new games whose rows name none."
            {...bind("projectId")}
            choices={projectChoices(projects)}
          />
          {file && (
            <SelectField
              label="Encoding"
              hint="For a file saved as ANSI or as Excel's plain CSV, choose its language, and check the names in the preview."
              {...bind("encoding")}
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
      </Form>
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
