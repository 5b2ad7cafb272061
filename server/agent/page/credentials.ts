import type { BrowserContext, CDPSession } from "playwright-core";
import type { Credentials } from "@/core/checks/visit";

/** Shorter values would match words that only look like them. */
const MIN_MASKED_LENGTH = 6;

/** A game's headers, cookies and password: sent to its own origin, and kept out of everything else. */
export class OwnOrigin {
  private readonly origin: string;
  private readonly headers: Record<string, string>;
  private readonly cookies: [string, string][];
  readonly secrets: string[];

  constructor(url: string, { headers = {}, cookies = {}, basicAuth }: Credentials = {}) {
    const login = basicAuth && Buffer.from(`${basicAuth.username}:${basicAuth.password}`).toString("base64");
    const named = Object.entries({ ...headers, ...(login && { authorization: `Basic ${login}` }) });
    this.origin = new URL(url).origin;
    this.headers = Object.fromEntries(named.map(([name, value]) => [name.toLowerCase(), value]));
    this.cookies = Object.entries(cookies);
    this.secrets = [...Object.values(headers), ...Object.values(cookies), basicAuth?.password, login]
      .flatMap((secret) => (secret ? [secret, secret.replace(/^Bearer /i, "")] : []))
      // Whoever sees a run sees its address.
      .filter((secret) => secret.length >= MIN_MASKED_LENGTH && !url.includes(secret));
  }

  get hasHeaders(): boolean {
    return Object.keys(this.headers).length > 0;
  }

  headersFor(url: string): Record<string, string> {
    return URL.parse(url)?.origin === this.origin ? this.headers : {};
  }

  async setCookies(context: BrowserContext): Promise<void> {
    if (this.cookies.length === 0) return;
    await context.addCookies(this.cookies.map(([name, value]) => ({ name, value, url: this.origin })));
  }

  /** Playwright's own header overrides follow redirects to other origins. These last for one hop. */
  async addHeaders(session: CDPSession): Promise<void> {
    if (!this.hasHeaders) return;
    session.on("Fetch.requestPaused", ({ requestId, request }) => {
      const own = this.headersFor(request.url);
      const headers = [
        ...Object.entries(request.headers).filter(([name]) => !(name.toLowerCase() in own)),
        ...Object.entries(own),
      ].map(([name, value]) => ({ name, value }));
      session.send("Fetch.continueRequest", { requestId, headers }).catch(() => undefined);
    });
    await session.send("Fetch.enable", { patterns: [{ urlPattern: `${this.origin}/*` }] });
  }
}
