/** Why signing in through a provider was refused. Only the code travels in the address. */
export const SIGN_IN_FAILURES = {
  "no-email": "The provider gave no email address. Add one there, and try again.",
  "not-connected":
    "That email address already has an account here. Sign in with its password, then connect the provider on your account page.",
  "connected-elsewhere": "That account at the provider is connected to someone else here.",
  "other-invitee": "The invitation is for another email address than the provider gave.",
  closed: "Sign-up is closed on this server. Ask an admin for an invitation.",
} as const;
export type SignInFailure = keyof typeof SIGN_IN_FAILURES;

export function explainSignInFailure(code: string): string {
  return Object.hasOwn(SIGN_IN_FAILURES, code)
    ? SIGN_IN_FAILURES[code as SignInFailure]
    : "Signing in did not finish. Try again. If it keeps failing, the server's log has the reason.";
}
