import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

/** A small button that is on or off, such as one choice of a filter. */
export function Chip({ className, ...rest }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      disabled={!useHydrated()}
      {...rest}
      className={clsx(
        "flex min-h-8 max-w-full items-center gap-1.5 rounded-full border bg-card px-3 font-medium hover:border-line-strong aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent",
        className,
      )}
    />
  );
}
