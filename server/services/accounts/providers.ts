import type { Config } from "@/server/platform/config";

export interface SignInProvider {
  id: "github" | "oidc";
  name: string;
  /** Accounts are known by this and their id there, so another issuer's ids never match. */
  issuer: string;
}

export function signInProviders({ github, oidc }: Config): SignInProvider[] {
  const providers: SignInProvider[] = [];
  if (github) {
    const issuer = new URL(github.enterpriseUrl ?? "https://github.com").origin;
    providers.push({ id: "github", name: "GitHub", issuer });
  }
  if (oidc) providers.push({ id: "oidc", name: oidc.name, issuer: oidc.issuer });
  return providers;
}
