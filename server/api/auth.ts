import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { sharedPlatform } from "@/server/platform/platform";
import { signIn } from "@/server/services/accounts/sign-in";
import { isRefusal } from "@/server/services/refusal";
import { signInInput } from "./inputs";
import { clientAddress, sessionCookie } from "./request";

class TooManyAttempts extends CredentialsSignin {
  override code = "too-many-attempts";
}

function authConfig(): NextAuthConfig {
  const platform = sharedPlatform();
  const { name, secure } = sessionCookie(platform.config);
  return {
    secret: platform.secrets.session,
    trustHost: true,
    useSecureCookies: secure,
    session: { strategy: "jwt" },
    cookies: { sessionToken: { name } },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: {
      error(err) {
        // A mistyped password is no fault of the server's.
        if (!(err instanceof CredentialsSignin)) platform.log.warn({ err }, "A sign-in request failed");
      },
    },
    providers: [
      Credentials({
        async authorize(credentials, request) {
          const input = signInInput.safeParse(credentials);
          if (!input.success) return null;
          return signIn(platform, input.data, clientAddress(request.headers)).catch((error: unknown) => {
            throw isRefusal(error) ? new TooManyAttempts() : error;
          });
        },
      }),
    ],
  };
}

export const authHandlers = NextAuth(authConfig).handlers;
