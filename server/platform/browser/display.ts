export const NO_DISPLAY =
  "There is no display to show a window on. Run this on a desktop, or leave out --headed and watch the clip that the replay saves.";

/** macOS and Windows have no setting that says so. */
export function mayHaveDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return process.platform === "darwin" || process.platform === "win32" || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** For a `catch`: a display that is named and does not answer ends in a page of the browser's log. */
export function explainDisplay(cause: Error): never {
  throw /Missing X server|XServer|platform failed to initialize/.test(cause.message)
    ? new Error(NO_DISPLAY, { cause })
    : cause;
}
