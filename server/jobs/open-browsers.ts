import { LocalBrowsers } from "@/server/platform/browser/local-browsers";
import type { BrowserSource } from "@/server/platform/browser/source";
import type { Platform } from "@/server/platform/platform";
import { PooledBrowsers } from "@/server/platform/pool/pooled-browsers";

/** A worker's browsers. They are tried at once, so that the log names a fault before any run meets it. */
export function openBrowsers({ pool, config, log }: Platform): BrowserSource {
  if (pool.members.length === 0) {
    const local = new LocalBrowsers();
    local.warm().catch((err: unknown) => log.warn({ err }, "The browser did not start"));
    return local;
  }
  const pooled = new PooledBrowsers(pool, {
    proxyHost: config.proxyHost,
    onFault: (server, { kind, cause, fix }) =>
      log[kind === "busy" ? "debug" : "warn"](
        { server, fix },
        `A server of the pool cannot be used. ${cause}`,
      ),
  });
  void pooled.tryEach();
  return pooled;
}
