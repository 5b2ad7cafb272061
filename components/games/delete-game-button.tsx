import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type Game, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";

export function DeleteGameButton({ game }: { game: Game }): ReactNode {
  const workspace = useWorkspace();
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const remove = useMutation(
    useTRPC().games.delete.mutationOptions({ onSuccess: () => router.replace(`/${workspace}`) }),
  );
  return (
    <>
      <Button variant="danger" icon={Trash2} onClick={() => setAsking(true)}>
        Delete game
      </Button>
      {asking && (
        <Modal title={`Delete ${game.name}?`} onClose={() => setAsking(false)}>
          <div className="space-y-4">
            <p className="text-muted">
              All its runs and their evidence are deleted too. This cannot be undone.
            </p>
            <ErrorNote error={remove.error} />
            <Button
              variant="danger"
              busy={remove.isPending || remove.isSuccess}
              onClick={() => remove.mutate({ workspace, gameId: game.id })}
            >
              Delete for good
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
