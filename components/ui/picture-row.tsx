import Link from "next/link";
import type { ReactNode } from "react";
import { Frame } from "./frame";

interface Props {
  href: string;
  pictureUrl: string | null;
  text: string;
  /** Times and figures, each in an element of its own. */
  aside: ReactNode;
  /** The first line: a status and a name. */
  children: ReactNode;
}

/** A list's row that leads somewhere, with the game's own picture. */
export function PictureRow({ href, pictureUrl, text, aside, children }: Props): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className="grid grid-cols-[5rem_minmax(0,1fr)] items-center gap-x-4 gap-y-1 p-3 -outline-offset-2 hover:bg-page sm:grid-cols-[5rem_minmax(0,1fr)_auto]"
    >
      <Frame src={pictureUrl} alt="" className="rounded-md ring-1 ring-line max-sm:row-span-2" />
      <span className="space-y-1">
        <span className="flex flex-wrap items-center gap-x-2 gap-y-1">{children}</span>
        <span className="block truncate text-muted">{text}</span>
      </span>
      <span className="flex flex-wrap gap-x-2 gap-y-1 text-muted text-xs tabular-nums sm:flex-col sm:items-end sm:pr-1">
        {aside}
      </span>
    </Link>
  );
}
