import type { NextRequest } from "next/server";
import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { signInProviders } from "@/server/services/accounts/providers";
import { endSession, SESSION_DAYS, startSession } from "@/server/services/accounts/sessions";
import { signIn } from "@/server/services/accounts/sign-in";
import { signInWithProvider } from "@/server/services/accounts/sign-in-with-provider";
import { isRefusal } from "@/server/services/refusal";
import { outsideProviders } from "./auth-providers";
import { email, signInInput } from "./inputs/common";
import { clientAddress, sessionCookie, sessionUser } from "./request";

/** Holds where to go after a provider's pages, which is how an invitation survives the trip. */
const DESTINATION_COOKIE = "playproof.destination";

class TooManyAttempts extends CredentialsSignin {
  override code = "too-many-attempts";
}

function authConfig(request: NextRequest | undefined): NextAuthConfig {
  const platform = sharedPlatform();
  const { name, secure } = sessionCookie(platform.config);
  return {
    secret: platform.secrets.session,
    trustHost: true,
    useSecureCookies: secure,
    session: { strategy: "jwt", maxAge: SESSION_DAYS * 24 * 3600 },
    cookies: { sessionToken: { name }, callbackUrl: { name: DESTINATION_COOKIE } },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: {
      error(err) {
        // A mistyped password is no fault of the server's.
        if (!(err instanceof CredentialsSignin)) platform.log.warn({ err }, "A sign-in request failed");
      },
    },
    providers: [
      Credentials({
        async authorize(credentials, { headers }) {
          const input = signInInput.safeParse(credentials);
          if (!input.success) return null;
          return signIn(platform, input.data, clientAddress(headers)).catch((error: unknown) => {
            throw isRefusal(error) ? new TooManyAttempts() : error;
          });
        },
      }),
      ...outsideProviders(platform.config),
    ],
    callbacks: callbacks(platform, request),
    events: {
      async signOut(ended) {
        const sessionId = "token" in ended && ended.token?.sid;
        if (typeof sessionId === "string") await endSession(platform, sessionId);
      },
    },
  };
}

function callbacks(platform: Platform, request: NextRequest | undefined): NextAuthConfig["callbacks"] {
  // The config is made for each request, so this passes from one callback of a sign-in to the next.
  let userId: string | undefined;
  return {
    async signIn({ user, account, profile }) {
      if (account?.type === "credentials") {
        userId = user.id;
        return true;
      }
      const provider = signInProviders(platform.config).find(({ id }) => id === account?.provider);
      if (!provider || !account) return false;
      const signedIn = await sessionUser(platform, request?.headers.get("cookie"));
      const destination = URL.parse(request?.cookies.get(DESTINATION_COOKIE)?.value ?? "");
      const outcome = await signInWithProvider(
        platform,
        {
          issuer: provider.issuer,
          subject: account.providerAccountId,
          email: email.safeParse(profile?.email).data,
          // Some issuers send the word.
          emailVerified: String(profile?.email_verified) === "true",
        },
        { signedIn, invitation: destination?.searchParams.get("invitation") ?? undefined },
      );
      if ("failure" in outcome) return `${signedIn ? "/account" : "/sign-in"}?error=${outcome.failure}`;
      if (signedIn) return "/account";
      userId = outcome.userId;
      return true;
    },
    jwt: async ({ token }) => (userId ? { sub: userId, sid: await startSession(platform, userId) } : token),
  };
}

export const authHandlers = NextAuth(authConfig).handlers;
