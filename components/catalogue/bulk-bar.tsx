import { useMutation } from "@tanstack/react-query";
import { FolderInput, ListChecks, Pause, Play, Tags, Trash2, Users, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { splitTags } from "@/core/catalogue/tags";
import { plural } from "@/core/text/text";
import { MAX_GAMES_AT_ONCE } from "@/core/workspace/limits";
import { useTRPC } from "../api/trpc";
import { useIsLimited } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { BulkConditions } from "../conditions/bulk-conditions";
import { ConfirmButton } from "../forms/confirm-button";
import { projectChoices, SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { BulkSetAside } from "../games/set-aside";
import { BulkTemplate } from "../templates/bulk-template";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";

interface Props {
  gameIds: string[];
  /** How many games the filter matches. */
  total: number;
  projects: { id: string; name: string }[];
  onSelectAll(): void;
  onClear(): void;
}

export function BulkBar({ gameIds, total, projects, onSelectAll, onClear }: Props): ReactNode {
  const { catalogue } = useTRPC();
  const input = { workspace: useWorkspace(), gameIds };
  const [dialog, setDialog] = useState<"tag" | "move" | "template" | "conditions" | "aside">();
  const isLimited = useIsLimited();
  const [outcome, setOutcome] = useState("");
  const tagForm = useForm<{ add: string; remove: string }>({ shouldUnregister: true });
  const moveForm = useForm<{ projectId: string }>({ shouldUnregister: true });
  const some = plural(gameIds.length, "game");
  const most = Math.min(total, MAX_GAMES_AT_ONCE);

  function done(words: string): void {
    setOutcome(words);
    setDialog(undefined);
    onClear();
  }
  const check = useMutation(
    catalogue.check.mutationOptions({
      onSuccess: ({ queued, waiting }) =>
        done(`Queued ${plural(queued, "run")}.${waiting ? ` Already under way: ${waiting}.` : ""}`),
    }),
  );
  const tag = useMutation(
    catalogue.tag.mutationOptions({ onSuccess: () => done(`Changed the tags of ${some}.`) }),
  );
  const move = useMutation(catalogue.move.mutationOptions({ onSuccess: () => done(`Moved ${some}.`) }));
  const remove = useMutation(
    catalogue.delete.mutationOptions({
      onSuccess: ({ deleted, playing }) =>
        done(`Deleted ${plural(deleted, "game")}.${playing ? ` Kept ${playing} being played now.` : ""}`),
    }),
  );

  const selecting = gameIds.length > 0;
  const shown = selecting || outcome;
  return (
    <section
      aria-label="Selection"
      className={shown ? "card sticky bottom-4 space-y-2 border-line-strong p-3 shadow-lg" : "sr-only"}
    >
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="pl-1 font-medium">
          {selecting ? `${some} selected` : outcome}
        </p>
        {selecting && gameIds.length < most && (
          <Button variant="quiet" onClick={onSelectAll}>
            Select {most < total ? "the first" : "all"} {most}
          </Button>
        )}
        <span className="flex-1" />
        {selecting && (
          <div className="flex flex-wrap gap-1.5 max-sm:order-last max-sm:*:px-2.5">
            <Button variant="primary" icon={Play} busy={check.isPending} onClick={() => check.mutate(input)}>
              Check
            </Button>
            {!isLimited && (
              <>
                <Button icon={Pause} onClick={() => setDialog("aside")}>
                  Set aside
                </Button>
                <Button icon={Tags} onClick={() => setDialog("tag")}>
                  Tag
                </Button>
                <Button icon={FolderInput} onClick={() => setDialog("move")}>
                  Move
                </Button>
                <Button icon={ListChecks} onClick={() => setDialog("template")}>
                  Template
                </Button>
                <Button icon={Users} onClick={() => setDialog("conditions")}>
                  Conditions
                </Button>
                <ConfirmButton
                  variant="danger"
                  icon={Trash2}
                  aria-label="Delete"
                  question={`Delete ${some}?`}
                  consequence="All their runs and evidence are deleted too. This cannot be undone."
                  confirmation="Delete for good"
                  onConfirm={() => remove.mutateAsync(input)}
                />
              </>
            )}
          </div>
        )}
        {shown && (
          <Button
            variant="quiet"
            icon={X}
            aria-label={selecting ? "Clear the selection" : "Dismiss"}
            onClick={() => done("")}
          />
        )}
      </div>
      {selecting && <ErrorNote error={check.error} />}
      {dialog === "tag" && (
        <Modal title={`Tag ${some}`} onClose={() => setDialog(undefined)}>
          <Form
            form={tagForm}
            className="space-y-4"
            onSubmit={(typed) =>
              tag.mutate({ ...input, add: splitTags(typed.add), remove: splitTags(typed.remove) })
            }
          >
            <TextField label="Tags to add" {...tagForm.register("add")} placeholder="featured, arcade" />
            <TextField label="Tags to remove" {...tagForm.register("remove")} />
            <SaveRow label="Change tags" done="" saving={tag} />
          </Form>
        </Modal>
      )}
      {dialog === "move" && (
        <Modal title={`Move ${some}`} onClose={() => setDialog(undefined)}>
          <Form
            form={moveForm}
            className="space-y-4"
            onSubmit={({ projectId }) => move.mutate({ ...input, projectId })}
          >
            <SelectField
              label="To the project"
              {...moveForm.register("projectId")}
              choices={projectChoices(projects)}
            />
            <SaveRow label="Move games" done="" saving={move} />
          </Form>
        </Modal>
      )}
      {dialog === "aside" && (
        <Modal title={`Set ${some} aside`} onClose={() => setDialog(undefined)}>
          <BulkSetAside gameIds={gameIds} onDone={done} />
        </Modal>
      )}
      {dialog === "template" && (
        <Modal title={`Choose the template of ${some}`} onClose={() => setDialog(undefined)}>
          <BulkTemplate gameIds={gameIds} projects={projects} onDone={done} />
        </Modal>
      )}
      {dialog === "conditions" && (
        <Modal title={`Set the portal and conditions of ${some}`} onClose={() => setDialog(undefined)}>
          <BulkConditions gameIds={gameIds} onDone={done} />
        </Modal>
      )}
    </section>
  );
}
