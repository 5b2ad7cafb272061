import type { NextAuthConfig } from "next-auth";
import GitHub from "next-auth/providers/github";
import type { Config } from "@/server/platform/config";

const GITHUB_LIMIT_MS = 15_000;

/** The configured providers. Each one's profile has `email` and `email_verified`, as in OpenID Connect. */
export function outsideProviders({ github, oidc }: Config): NextAuthConfig["providers"] {
  const providers: NextAuthConfig["providers"] = [];
  if (github) {
    const { enterpriseUrl, ...client } = github;
    const baseUrl = enterpriseUrl && new URL(enterpriseUrl).origin;
    const api = baseUrl ? `${baseUrl}/api/v3` : "https://api.github.com";
    providers.push(
      GitHub({
        ...client,
        enterprise: { baseUrl },
        checks: ["pkce", "state"],
        userinfo: {
          url: `${api}/user`,
          request: ({ tokens }: { tokens: { access_token: string } }) =>
            githubProfile(api, tokens.access_token),
        },
      }),
    );
  }
  // Many issuers put the address in their UserInfo answer, and not in the ID token.
  if (oidc) providers.push({ ...oidc, id: "oidc", type: "oidc", idToken: false, checks: ["pkce", "state"] });
  return providers;
}

/** The profile's own `email` does not say whether it is verified. */
async function githubProfile(api: string, accessToken: string): Promise<object> {
  const get = async <T>(path: string): Promise<T> => {
    const response = await fetch(api + path, {
      headers: { authorization: `Bearer ${accessToken}`, "user-agent": "Playproof" },
      signal: AbortSignal.timeout(GITHUB_LIMIT_MS),
    });
    if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${path}.`);
    return response.json();
  };
  const user = await get<object>("/user");
  const emails = await get<{ email: string; primary: boolean; verified: boolean }[]>("/user/emails");
  const primary = emails.find((address) => address.primary);
  return { ...user, email: primary?.email, email_verified: primary?.verified };
}
