import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { MAX_TEMPLATE_LENGTH } from "@/core/template/template";
import { useCan } from "../api/use-standing";
import { FileField } from "../forms/file-field";
import { ErrorNote } from "../ui/error-note";

const CodeEditor = dynamic(async () => (await import("./code-editor")).CodeEditor, {
  ssr: false,
  loading: () => <div className="h-80 rounded-lg border bg-sunken" />,
});
/** No encoding takes more than four bytes for a character. */
const MAX_FILE_BYTES = 4 * MAX_TEMPLATE_LENGTH;

interface Props {
  source: string;

  onChange(source: string): void;
}

export function SourceField({ source, onChange }: Props): ReactNode {
  const canEdit = useCan("templates:write");
  const [fault, setFault] = useState<string>();

  async function open(file: File | undefined): Promise<void> {
    setFault(undefined);
    if (!file) return;
    if (file.size > MAX_FILE_BYTES)
      return setFault(`A template can have at most ${MAX_TEMPLATE_LENGTH} characters.`);
    try {
      const { decodeText } = await import("@/core/text/decode-text");
      onChange(decodeText(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n"));
    } catch (error) {
      setFault((error as Error).message);
    }
  }

  return (
    <>
      <CodeEditor value={source} readOnly={!canEdit} onChange={onChange} />
      {canEdit && (
        <FileField
          label="Open a file"
          accept=".yaml,.yml,.json,.txt"
          hint="It replaces the text above. In the editor, Ctrl+Space lists steps and arguments, and Ctrl+Z undoes."
          onChoose={open}
        />
      )}
      <ErrorNote error={fault} />
    </>
  );
}
