import type { ReactNode } from "react";
import { formatTarget } from "../ui/format";

/** False for a bundled or uploaded game. */
export function hasAddress(target: string): boolean {
  return /^https?:\/\//.test(target);
}

export function TargetLink({ target }: { target: string }): ReactNode {
  if (!hasAddress(target)) return <span>{formatTarget(target)}</span>;
  return (
    <a
      href={target}
      target="_blank"
      rel="noreferrer"
      className="max-w-full truncate underline decoration-line-strong underline-offset-2 hover:text-ink"
    >
      {formatTarget(target)}
    </a>
  );
}
