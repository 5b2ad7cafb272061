import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  /** A sentence, or a procedure's error. One with no `data` never got an answer from the server. */
  error: string | { message: string; data?: unknown } | null | undefined;
}

export const NO_ANSWER = "The server did not answer. Check your connection and try again.";

export function ErrorNote({ error }: Props): ReactNode {
  if (!error) return null;
  const answer = typeof error === "string" ? error : error.data && error.message;
  return (
    <p role="alert" className="flex gap-2 rounded-lg bg-bad-soft px-3 py-2 text-bad">
      <CircleAlert className="mt-0.5 size-4 shrink-0" />
      <span className="wrap-anywhere whitespace-pre-line">
        {typeof answer === "string" ? answer : NO_ANSWER}
      </span>
    </p>
  );
}
