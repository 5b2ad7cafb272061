import type { ReactNode } from "react";

export function Chips({ words }: { words: string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {words.map((word) => (
        <span key={word} className="wrap-anywhere rounded-md bg-sunken px-1.5 py-0.5 text-muted text-xs">
          {word}
        </span>
      ))}
    </span>
  );
}
