import { patch, patchProperty } from "../patch";

function refuse(message: string): never {
  throw new DOMException(message, "SecurityError");
}

/** As Chromium does in a cross-site frame when third-party cookies are blocked, with its own words. */
export function denyStorage(): void {
  for (const name of ["localStorage", "sessionStorage"]) {
    patchProperty(window, name, {
      get: () =>
        refuse(`Failed to read the '${name}' property from 'Window': Access is denied for this document.`),
    });
  }
  patch(
    IDBFactory.prototype,
    "open",
    () => () =>
      refuse(
        "Failed to execute 'open' on 'IDBFactory': access to the Indexed Database API is denied in this context.",
      ),
  );
  Object.defineProperty(Document.prototype, "cookie", {
    get: () => "",
    set: () => undefined,
    configurable: true,
  });
}
