import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { buttonClass, type Variant } from "./button-class";
import { useHydrated } from "./use-hydrated";

interface Props extends ComponentProps<"button"> {
  variant?: Variant;
  icon?: LucideIcon;
  /** Ignores presses, but unlike `disabled` keeps the keyboard's focus. */
  busy?: boolean;
  /** For a button that steps through something. Any other takes a double click, or a held key, as one press. */
  repeats?: boolean;
}

export function Button({
  variant,
  icon,
  busy,
  repeats,
  className,
  children,
  onClick,
  ...rest
}: Props): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  // Until its script has loaded a button would do nothing, or reload the page and lose what was typed.
  const hydrated = useHydrated();
  return (
    <button
      type="button"
      {...rest}
      disabled={!hydrated}
      aria-disabled={busy}
      onClick={(event) =>
        busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event)
      }
      onKeyDown={(event) => event.repeat && event.key === "Enter" && !repeats && event.preventDefault()}
      className={clsx(buttonClass(variant), className)}
    >
      {Icon && <Icon className={clsx("size-4", busy && "motion-safe:animate-spin")} />}
      {children}
    </button>
  );
}
