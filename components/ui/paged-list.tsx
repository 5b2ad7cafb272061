import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { ErrorNote } from "./error-note";

interface Props {
  label: string;
  /** What the button for the next page says. */
  more: string;
  query: {
    error: ComponentProps<typeof ErrorNote>["error"];
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    fetchNextPage(): unknown;
  };
  children: ReactNode;
}

export function PagedList({ label, more, query, children }: Props): ReactNode {
  return (
    <div className="space-y-3">
      <ErrorNote error={query.error} />
      <ul aria-label={label} className="card divide-y overflow-hidden">
        {children}
      </ul>
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {more}
        </Button>
      )}
    </div>
  );
}
