import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { Button } from "./button";

interface Props {
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  noun: string;
  onPage(page: number): void;
}

export function Pager({ page, pageSize, total, noun, onPage }: Props): ReactNode {
  const last = Math.min(total, page * pageSize);
  return (
    <div className="flex min-h-9 items-center gap-2">
      <p aria-live="polite" className="flex-1 text-muted tabular-nums">
        {total > pageSize && `${(page - 1) * pageSize + 1} to ${last} of `}
        {plural(total, noun)}
      </p>
      {page > 1 && (
        <Button repeats icon={ChevronLeft} aria-label="Previous page" onClick={() => onPage(page - 1)} />
      )}
      {last < total && (
        <Button repeats icon={ChevronRight} aria-label="Next page" onClick={() => onPage(page + 1)} />
      )}
    </div>
  );
}
