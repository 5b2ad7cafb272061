import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";
import { ErrorNote } from "./error-note";
import { Modal } from "./modal";

interface Props {
  label: string;
  icon: LucideIcon;
  /** Shows the icon alone. */
  compact?: boolean;
  question: string;
  consequence: string;
  answer: string;
  state: { isPending: boolean; error: ComponentProps<typeof ErrorNote>["error"] };
  onConfirm(): void;
}

/** A button for what cannot be undone. Its dialog goes when the button does. */
export function AskFirst({
  label,
  icon,
  compact,
  question,
  consequence,
  answer,
  state,
  onConfirm,
}: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant={compact ? "quiet" : "secondary"}
        icon={icon}
        aria-label={label}
        title={label}
        onClick={() => setAsking(true)}
      >
        {!compact && label}
      </Button>
      {asking && (
        <Modal title={question} onClose={() => setAsking(false)}>
          <div className="space-y-4">
            <p className="text-muted">{consequence}</p>
            <ErrorNote error={state.error} />
            <Button variant="danger" busy={state.isPending} onClick={onConfirm}>
              {answer}
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
