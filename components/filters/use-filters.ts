import { type UseQueryStatesKeysMap, type UseQueryStatesReturn, useQueryStates } from "nuqs";
import { URL_KEYS } from "./params";

/** The URL's filters, for the controls that set them. A change has the server render the page again. */
export function useFilters<P extends UseQueryStatesKeysMap>(parsers: P): UseQueryStatesReturn<P> {
  const urlKeys = URL_KEYS as Partial<Record<keyof P, string>>;
  return useQueryStates(parsers, { urlKeys, shallow: false, history: "push" });
}
