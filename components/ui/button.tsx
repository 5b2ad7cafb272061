import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-action text-white shadow-card hover:brightness-110",
  secondary: "border border-line-strong bg-card shadow-card hover:bg-sunken",
  quiet: "text-muted hover:bg-sunken hover:text-ink",
  danger: "border border-bad/40 bg-card text-bad hover:bg-bad-soft",
};

type Variant = keyof typeof VARIANTS;

export function buttonClass(variant: Variant = "secondary"): string {
  return clsx(
    "inline-flex min-h-9 shrink-0 items-center justify-center gap-2 whitespace-nowrap rounded-lg px-3 font-medium disabled:opacity-50",
    VARIANTS[variant],
  );
}

interface Props extends ComponentProps<"button"> {
  variant?: Variant;
  icon?: LucideIcon;
  /** Ignores presses, but unlike `disabled` keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ variant, icon, busy, className, children, onClick, ...rest }: Props): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      {...rest}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(buttonClass(variant), className)}
    >
      {Icon && <Icon className={clsx("size-4", busy && "motion-safe:animate-spin")} />}
      {children}
    </button>
  );
}
