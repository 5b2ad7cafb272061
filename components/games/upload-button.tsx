import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { isGenericBuildName } from "@/core/text/names";
import type { Inputs } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField, TextField } from "../forms/fields";
import { ZipField } from "../forms/file-field";
import { Form } from "../forms/form";
import { useDraft } from "../forms/use-draft";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";
import { sendZip } from "./send-zip";

interface Props {
  /** Without it, the build goes to the game that is named in the dialog. */
  gameId?: string;
  /** Where a new game goes. */
  projectId?: string;
  /** To give the game. */
  settings?: Inputs["games"]["update"]["settings"];
}

/** Empty for a file such as build.zip, whose name is no game's. */
export function nameFrom(file: File | undefined): string {
  const name = file?.name.replace(/( ?\(\d+\))?\.zip$/i, "").slice(0, 80) ?? "";
  return isGenericBuildName(name) ? "" : name;
}

export function UploadButton(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        {props.gameId ? "Upload a new build" : "Upload a zip"}
      </Button>
      {open && createPortal(<UploadDialog {...props} onClose={() => setOpen(false)} />, document.body)}
    </>
  );
}

function UploadDialog({ gameId, projectId, settings, onClose }: Props & { onClose(): void }): ReactNode {
  const workspace = useWorkspace();
  const { opening, openRun } = useOpenRun();
  const [file, setFile] = useState<File>();
  const { form, draft, edit, bind } = useDraft({ name: "", isNewBuild: false });
  const [sent, setSent] = useState(0);
  const closed = useRef(new AbortController());
  const upload = useMutation({
    mutationFn: (zip: File) => {
      const query = {
        workspace,
        ...(gameId ? { gameId } : { name: draft.name, existing: draft.isNewBuild ? "use" : "refuse" }),
        ...(projectId && { projectId }),
        ...(settings && { settings: JSON.stringify(settings) }),
      };
      return sendZip("/api/uploads", zip, query, { signal: closed.current.signal, onProgress: setSent });
    },
    onSuccess: openRun,
  });

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    upload.reset();
    // A name that was typed stays.
    if (!draft.name || draft.name === nameFrom(file)) edit({ name: nameFrom(chosen), isNewBuild: false });
  }

  function close(): void {
    closed.current.abort();
    onClose();
  }

  return (
    <Modal title="Upload a build" onClose={close}>
      <Form form={form} onSubmit={() => file && upload.mutate(file)} className="space-y-4">
        <ZipField onChoose={choose} />
        {!gameId && (
          <>
            <TextField label="Game name" required maxLength={80} {...bind("name")} />
            <CheckboxField
              label="This is a new build of the game that has this name"
              hint="It becomes the current build, and the game keeps its history."
              checked={draft.isNewBuild}
              onChange={({ target }) => edit({ isNewBuild: target.checked })}
            />
          </>
        )}
        {upload.isPending && (
          <progress aria-label="Upload" value={sent} className="block w-full accent-action" />
        )}
        <ErrorNote error={upload.error?.message} />
        <Button type="submit" variant="primary" busy={upload.isPending || opening}>
          Upload and check
        </Button>
      </Form>
    </Modal>
  );
}
