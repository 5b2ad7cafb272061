import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useOpenRun } from "../api/use-open-run";
import { useWorkspace } from "../api/use-workspace";
import { submitting, TextField } from "../forms/fields";
import { FileField } from "../forms/file-field";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";
import { sendZip } from "./send-zip";

interface Props {
  /** Without it, the build goes to the game that is named in the dialog. */
  gameId?: string;
  projectId?: string;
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

function UploadDialog({ gameId, projectId, onClose }: Props & { onClose(): void }): ReactNode {
  const workspace = useWorkspace();
  const { opening, openRun } = useOpenRun();
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const [sent, setSent] = useState(0);
  const closed = useRef(new AbortController());
  const upload = useMutation({
    mutationFn: (zip: File) => {
      const query = { workspace, ...(gameId ? { gameId } : { name }), ...(projectId ? { projectId } : {}) };
      return sendZip(zip, query, { signal: closed.current.signal, onProgress: setSent });
    },
    onSuccess: openRun,
  });

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    if (chosen && !name) setName(chosen.name.replace(/\.zip$/i, "").slice(0, 80));
  }

  function close(): void {
    closed.current.abort();
    onClose();
  }

  return (
    <Modal title="Upload a build" onClose={close}>
      <form onSubmit={submitting(() => file && upload.mutate(file))} className="space-y-4">
        <FileField
          label="Zip file"
          hint="The web build, with its index.html. Up to 250 MiB."
          accept=".zip"
          required
          onChoose={choose}
        />
        {!gameId && (
          <TextField
            label="Game name"
            hint="Use the same name next time, and the game keeps its history."
            required
            maxLength={80}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        {upload.isPending && (
          <progress aria-label="Upload" value={sent} className="block w-full accent-action" />
        )}
        <ErrorNote error={upload.error?.message} />
        <Button type="submit" variant="primary" busy={upload.isPending || opening}>
          Upload and check
        </Button>
      </form>
    </Modal>
  );
}
