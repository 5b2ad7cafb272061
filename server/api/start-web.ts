import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Config } from "@/server/platform/config";
import { packageRoot } from "@/server/platform/package-root";
import { type Platform, sharePlatform } from "@/server/platform/platform";
import { attachLive } from "./live";
import { prepareRequest } from "./prepare-request";

/** Serves the built app and its live events until the returned function is called. */
export async function startWeb(platform: Platform): Promise<() => Promise<void>> {
  const { config, log } = platform;
  sharePlatform(platform);
  // Next.js and next-auth read these as they load. The app is always a production build.
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    AUTH_URL: config.publicUrl,
  });
  const { default: next } = await import("next");
  const app = next({ dir: packageRoot(), dev: false, hostname: "localhost", port: config.port });
  await app.prepare();
  const handle = app.getRequestHandler();

  const server = createServer((request, response) => {
    if (!prepareRequest(config, request, response)) return;
    handle(request, response).catch((err: unknown) => {
      log.error({ err }, "A page could not be served");
      response.destroy();
    });
  });
  const closeLive = attachLive(server, platform);
  await listen(server, config);

  return async () => {
    const closed = closeLive();
    // Requests under way get a moment; a browser's spare connections would otherwise hold the port.
    const grace = setTimeout(() => server.closeAllConnections(), 1000);
    await closed;
    clearTimeout(grace);
    await app.close();
  };
}

async function listen(server: Server, { host, port }: Config): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop the program that has it, or set PORT to another.`
        : `Playproof cannot listen on ${host}, port ${port} (${code}). Check HOST and PORT.`,
    );
  }
}
