import { signIn } from "next-auth/react";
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
  // The destination may come from the address bar, and must not lead to another site.
  location.assign(/^(\/[\w-]+)+$/.test(destination) ? destination : "/");
  return undefined;
}
