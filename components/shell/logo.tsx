import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-base tracking-tight">
      <svg viewBox="0 0 32 32" className="size-7" aria-hidden="true">
        <rect width="32" height="32" rx="8" className="fill-action" />
        <path d="M8 9.5v13L18 16z" fill="#fff" opacity=".45" />
        <path d="M14 9.5v13L25 16z" fill="#fff" />
      </svg>
      Playproof
    </span>
  );
}
