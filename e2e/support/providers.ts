import { createHash, generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { listenOnLoopback } from "./ports";

const CLIENT = { id: "playproof", secret: "the client's secret" };

/** Whoever is at the provider's keyboard. A test changes it between sign-ins. */
interface Person {
  id: number;
  email: string;
  verified: boolean;
}

/** The real oidc-provider, with a login page that asks nothing. */
export async function startOidc(appUrl: string, person: Person) {
  const server = createServer();
  const issuer = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        redirect_uris: [`${appUrl}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ["a key for cookies"] },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    claims: { openid: ["sub"], email: ["email", "email_verified"], profile: ["name"] },
    // Its own pages load a font from another host.
    features: { devInteractions: { enabled: false } },
    renderError: (context, error) => Object.assign(context, { body: error }),
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: person.email, email_verified: person.verified }),
    }),
  });
  const handle = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url!.startsWith("/interaction/")) return handle(request, response);
    const accountId = String(person.id);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    settings: {
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: CLIENT.id,
      OIDC_CLIENT_SECRET: CLIENT.secret,
      OIDC_NAME: "Studio login",
    },
    close: () => server.close().closeAllConnections(),
  };
}

/** GitHub Enterprise Server, as its docs describe the web application flow, `GET /user` and `GET /user/emails`. */
export async function startGitHubSignIn(person: Person) {
  const grants = new Map<string, URLSearchParams>();
  const tokens = new Map<string, string>();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://github");
    const send = (status: number, body: unknown) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

    if (pathname === "/login/oauth/authorize") {
      const code = randomUUID();
      grants.set(code, searchParams);
      const query = new URLSearchParams({ code, state: searchParams.get("state") ?? "" });
      return response.writeHead(302, { location: `${searchParams.get("redirect_uri")}?${query}` }).end();
    }
    if (pathname === "/login/oauth/access_token") {
      const form = new URLSearchParams(await text(request));
      const basic = atob(request.headers.authorization?.replace("Basic ", "") ?? "").split(":")[1] ?? "";
      const secret = form.get("client_secret") ?? new URLSearchParams(`s=${basic}`).get("s");
      if (secret !== CLIENT.secret) return send(200, { error: "incorrect_client_credentials" });
      const asked = grants.get(form.get("code")!);
      grants.delete(form.get("code")!);
      const challenge = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      if (asked?.get("code_challenge") !== challenge) return send(200, { error: "bad_verification_code" });
      const [token, scope] = [`gho_${randomUUID()}`, asked.get("scope")!.replaceAll(" ", ",")];
      tokens.set(`Bearer ${token}`, scope);
      return send(200, { access_token: token, scope, token_type: "bearer" });
    }
    const scope = tokens.get(request.headers.authorization ?? "");
    if (!scope) return send(401, { message: "Bad credentials" });
    const { id, email, verified } = person;
    if (pathname === "/api/v3/user") return send(200, { id, login: "octocat", name: null, email: null });
    if (pathname !== "/api/v3/user/emails" || !scope.includes("user:email"))
      return send(404, { message: "Not Found" });
    return send(200, [
      { email: "other@example.com", primary: false, verified: true, visibility: null },
      { email, primary: true, verified, visibility: "private" },
    ]);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return {
    settings: {
      GITHUB_ENTERPRISE_URL: url,
      GITHUB_CLIENT_ID: CLIENT.id,
      GITHUB_CLIENT_SECRET: CLIENT.secret,
    },
    close: () => server.close().closeAllConnections(),
  };
}
