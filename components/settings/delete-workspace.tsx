import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";
import { Section } from "../ui/section";

export function DeleteWorkspace({ name }: { name: string }): ReactNode {
  const workspace = useWorkspace();
  const form = useForm<{ name: string }>({ shouldUnregister: true });
  const [asking, setAsking] = useState(false);
  // A whole new page, so that nothing of the workspace stays in a cache.
  const onSuccess = (): void => window.location.assign("/");
  const remove = useMutation(useTRPC().workspaces.delete.mutationOptions({ onSuccess }));
  return (
    <Section title="Delete">
      <div className="card flex flex-wrap items-center gap-4 p-5">
        <p className="flex-1 basis-64 text-muted">
          Deletes every game, run, template and file, and stops checks under way. API keys and share links
          stop working. Members keep their accounts.
        </p>
        <Button variant="danger" icon={Trash2} onClick={() => setAsking(true)}>
          Delete workspace
        </Button>
      </div>
      {asking && (
        <Modal title={`Delete ${name}?`} onClose={() => setAsking(false)}>
          <Form
            form={form}
            onSubmit={(typed) => remove.mutate({ workspace, ...typed })}
            className="space-y-4"
          >
            <p className="text-muted">
              This cannot be undone. Export it first if you may need anything in it.
            </p>
            <TextField
              label="Type the workspace's name"
              {...form.register("name")}
              required
              autoComplete="off"
            />
            <ErrorNote error={remove.error} />
            <Button type="submit" variant="danger" busy={remove.isPending || remove.isSuccess}>
              Delete for good
            </Button>
          </Form>
        </Modal>
      )}
    </Section>
  );
}
