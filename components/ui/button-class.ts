import clsx from "clsx";

const VARIANTS = {
  primary: "bg-action text-white shadow-card hover:brightness-110",
  secondary: "border border-line-strong bg-card shadow-card hover:bg-sunken",
  quiet: "text-muted hover:bg-sunken hover:text-ink",
  danger: "border border-bad/40 bg-card text-bad hover:bg-bad-soft",
};

export type Variant = keyof typeof VARIANTS;

export function buttonClass(variant: Variant = "secondary"): string {
  return clsx(
    "inline-flex min-h-9 shrink-0 items-center justify-center gap-2 whitespace-nowrap rounded-lg px-3 font-medium",
    VARIANTS[variant],
  );
}
