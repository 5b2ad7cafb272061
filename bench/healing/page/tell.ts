import { type Happening, MARK } from "../change";

const write = console.debug.bind(console);

/** Not by a request, which the agent would take for the click's effect. */
export function tell(happening: Happening): void {
  write(MARK + JSON.stringify(happening));
}

/** The gallery's pages put their library's own value in `window.truth`. */
export function tellLibraryValues(): void {
  Object.defineProperty(window, "truth", { set: (value: string | null) => tell({ what: "value", value }) });
}
