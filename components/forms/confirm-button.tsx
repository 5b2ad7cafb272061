import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";

interface Props extends Omit<ComponentProps<typeof Button>, "onClick"> {
  question: string;
  consequence: string;
  /** The words on the button that does it. */
  confirmation: string;
  onConfirm(): Promise<unknown>;
}

/** A button for what cannot be undone. */
export function ConfirmButton({
  question,
  consequence,
  confirmation,
  onConfirm,
  ...button
}: Props): ReactNode {
  const [state, setState] = useState<{ busy?: boolean; error?: Error } | null>(null);

  function confirm(): void {
    setState({ busy: true });
    onConfirm().then(
      () => setState(null),
      (error: Error) => setState({ error }),
    );
  }

  return (
    <>
      <Button {...button} onClick={() => setState({})} />
      {state && (
        <Modal title={question} onClose={() => setState(null)}>
          <div className="space-y-4 text-left">
            <p className="text-muted">{consequence}</p>
            <ErrorNote error={state.error} />
            <Button variant="danger" busy={state.busy} onClick={confirm}>
              {confirmation}
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
