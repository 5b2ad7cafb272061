import type { TRPCLink } from "@trpc/client";
import { type Observable, observable, share } from "@trpc/server/observable";
import type { AppRouter } from "@/server/api/router";

/** A change that is asked for again while it is on its way is not sent again. Both callers get the one answer. */
export const sendOnceLink: TRPCLink<AppRouter> = () => {
  const underWay = new Map<string, Observable<unknown, unknown>>();
  return ({ op, next }) => {
    if (op.type !== "mutation") return next(op);
    const key = JSON.stringify([op.path, op.input]);
    const answer =
      underWay.get(key) ??
      observable((observer) => {
        const request = next(op).subscribe(observer);
        return () => {
          underWay.delete(key);
          request.unsubscribe();
        };
      }).pipe(share());
    underWay.set(key, answer);
    return answer as ReturnType<typeof next>;
  };
};
