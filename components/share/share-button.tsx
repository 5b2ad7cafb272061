import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2, Share2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CopyField } from "../forms/copy-field";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";
import { ShareList } from "./share-list";

export function ShareButton({ runId }: { runId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useCan("runs:write")) return null;
  return (
    <>
      <Button icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && (
        <Modal title="Share this report" onClose={() => setOpen(false)}>
          <Links runId={runId} />
        </Modal>
      )}
    </>
  );
}

function Links({ runId }: { runId: string }): ReactNode {
  const trpc = useTRPC();
  const input = { workspace: useWorkspace(), runId };
  const { data: shares = [], error } = useQuery(trpc.shares.list.queryOptions(input));
  const create = useMutation(trpc.shares.create.mutationOptions());
  const made = shares.some(({ id }) => id === create.data?.id) ? create.data : undefined;
  return (
    <div className="space-y-4">
      <p className="text-muted">
        Anyone with the link sees the verdict, findings and pictures, with no account. The browser's log is
        left out.
      </p>
      <ErrorNote error={create.error ?? error} />
      {made ? (
        <CopyField label="Link" hint="Copy it now: it is not shown again." value={made.link} />
      ) : (
        <Button variant="primary" icon={Link2} busy={create.isPending} onClick={() => create.mutate(input)}>
          Create link
        </Button>
      )}
      <ShareList shares={shares} />
    </div>
  );
}
