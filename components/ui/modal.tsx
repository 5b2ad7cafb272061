import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./button";

interface Props {
  title: string;
  /** For a picture. Only such a dialog closes at a click outside it: others hold what is typed, or shown once. */
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser's own dialog traps focus and hands it back. */
export function Modal({ title, wide, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      closedby={wide ? "any" : "closerequest"}
      // In React, the closing of a dialog inside this one would bubble.
      onClose={(event) => event.target === event.currentTarget && onClose()}
      aria-labelledby={titleId}
      className={clsx(
        "card m-auto w-[calc(100%-2rem)] p-5 text-ink backdrop:bg-black/70",
        wide ? "max-w-6xl" : "max-w-md",
      )}
    >
      <div className="mb-3 flex items-center justify-between gap-4">
        <h2 id={titleId} className="wrap-anywhere font-semibold text-base">
          {title}
        </h2>
        <Button variant="quiet" icon={X} aria-label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
