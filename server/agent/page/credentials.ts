import type { Credentials } from "@/core/checks/visit";
import type { NewCookie } from "../driver/driver";

/** Shorter values would match words that only look like them. */
const MIN_MASKED_LENGTH = 6;

/** A game's headers, cookies and password: sent to its own origin, and kept out of everything else. */
export class OwnOrigin {
  readonly origin: string;
  readonly headers: Record<string, string>;
  readonly cookies: NewCookie[];
  readonly secrets: string[];

  constructor(url: string, { headers = {}, cookies = {}, basicAuth }: Credentials = {}) {
    const login = basicAuth && Buffer.from(`${basicAuth.username}:${basicAuth.password}`).toString("base64");
    const named = Object.entries({ ...headers, ...(login && { authorization: `Basic ${login}` }) });
    this.origin = new URL(url).origin;
    this.headers = Object.fromEntries(named.map(([name, value]) => [name.toLowerCase(), value]));
    this.cookies = Object.entries(cookies).map(([name, value]) => ({ name, value, url: this.origin }));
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
}
