import type { NewCookie } from "../driver";
import type { Cookie } from "../requests";

export function setCookieLine({ name, value, domain, path, expires }: Cookie): string {
  return [
    `${name}=${value}`,
    `Path=${path}`,
    ...(domain.startsWith(".") ? [`Domain=${domain}`] : []),
    ...(expires > 0 ? [`Expires=${new Date(expires * 1000).toUTCString()}`] : []),
  ].join("; ");
}

/** WebKit takes a cookie only for the page that it shows, so these ride on the first request to their host. */
export class WaitingCookies {
  private waiting: Cookie[] = [];

  add(cookies: NewCookie[]): void {
    for (const cookie of cookies) {
      const whole =
        "url" in cookie ? { domain: new URL(cookie.url).hostname, path: "/", expires: -1 } : cookie;
      this.waiting = this.waiting.filter(
        ({ name, domain }) => name !== cookie.name || domain !== whole.domain,
      );
      this.waiting.push({ ...cookie, ...whole });
    }
  }

  take({ hostname }: URL): Cookie[] {
    const isFor = ({ domain }: Cookie): boolean =>
      domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : hostname === domain;
    const taken = this.waiting.filter(isFor);
    this.waiting = this.waiting.filter((cookie) => !isFor(cookie));
    return taken;
  }
}
