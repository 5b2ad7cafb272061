import type { ReactNode } from "react";

export function TagList({ tags }: { tags: string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {tags.map((tag) => (
        <span key={tag} className="wrap-anywhere rounded-md bg-sunken px-1.5 py-0.5 text-muted text-xs">
          {tag}
        </span>
      ))}
    </span>
  );
}
