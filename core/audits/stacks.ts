import type { PageError } from "../evidence/evidence";
import type { Finding } from "../evidence/report";

/** The finding, with the stack of the error that it rests on, if the browser gave one. */
export function withStack(finding: Finding, error: PageError | undefined): Finding {
  return error?.stack?.length ? { ...finding, stack: error.stack } : finding;
}

/** The logged error that a page reported as fatal, which it words as "Uncaught TypeError: …". */
export function errorBehind(fatalError: string | null, errors: PageError[]): PageError | undefined {
  if (!fatalError) return undefined;
  // Both texts are cut at one length, so the longer prefix costs the fatal one its end.
  const said = fatalError.replace(/^(Uncaught )?(Error: )?/, "");
  return (
    errors.find(({ message }) => message === said) ??
    errors.find(({ message }) => message && (message.startsWith(said) || said.endsWith(message)))
  );
}
