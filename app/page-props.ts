import type { SearchParams } from "nuqs/server";

/** `Segment` names the parts of the page's path that vary, such as `token` for `[token]`. */
export interface RouteProps<Segment extends string = never> {
  params: Promise<Record<Segment, string>>;
  searchParams: Promise<SearchParams>;
}

export type WorkspacePageProps<Segment extends string = never> = RouteProps<"workspace" | Segment>;
