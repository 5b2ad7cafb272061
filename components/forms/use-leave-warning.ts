import { useEffect } from "react";
import { guardHistory } from "../api/history-guard";

const pageOf = ({ pathname, search }: URL | Location): string => pathname + search;

/** While there is unsaved work, asks before a link, Back, Forward, a reload or closing the tab would lose it. */
export function useLeaveWarning(isUnsaved: boolean, question: string): void {
  useEffect(() => {
    if (!isUnsaved) return;
    const stop = new AbortController();
    const here = { state: history.state as unknown, url: new URL(location.href) };

    function onClick(event: MouseEvent): void {
      const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]:not([target], [download])");
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (!link || opensElsewhere || pageOf(new URL(link.href)) === pageOf(here.url)) return;
      if (confirm(question)) return;
      event.preventDefault();
      event.stopPropagation();
    }

    const release = guardHistory(() => {
      if (pageOf(location) === pageOf(here.url) || confirm(question)) return true;
      // The address has changed already.
      history.pushState(here.state, "", here.url);
      return false;
    });

    const first = { signal: stop.signal, capture: true };
    addEventListener("click", onClick, first);

    addEventListener("beforeunload", (event) => event.preventDefault(), first);
    return () => {
      release();
      stop.abort();
    };
  }, [isUnsaved, question]);
}
