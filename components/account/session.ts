import { signIn, signOut } from "next-auth/react";
import { NO_ANSWER } from "../ui/error-note";

/** Signs in and loads `destination`. Resolves to the reason if it could not. */
export async function startSession(
  email: string,
  password: string,
  destination: string,
): Promise<string | undefined> {
  const result = await signIn("credentials", { email, password, redirect: false, redirectTo: "/" }).catch(
    () => undefined,
  );
  if (!result) return NO_ANSWER;
  if (result.code === "too-many-attempts") return "Too many failed sign-ins. Try again in 15 minutes.";
  if (result.error === "CredentialsSignin") return "That email address and password do not match.";
  if (result.error) return "Signing in failed. Check that this site may set cookies, and try again.";
  location.assign(ownPath(destination));
  return undefined;
}

/** A destination may come from the address bar, and must not lead to another site. */
export function ownPath(destination: string): string {
  const [, path, query] = /^((?:\/[\w-]+)+)(?:\?(.*))?$/.exec(destination) ?? [];
  if (!path) return "/";
  const filters = new URLSearchParams(query);
  // Next.js adds this when it moves between pages.
  filters.delete("_rsc");
  return filters.size > 0 ? `${path}?${filters}` : path;
}

export async function endSession(destination = "/sign-in"): Promise<void> {
  await signOut({ redirect: false });
  // A full load, so that nothing of this account stays in memory.
  location.assign(destination);
}
