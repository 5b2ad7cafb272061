import { packCommand } from "@/server/platform/command-package";

let packed: Promise<Buffer> | undefined;

/** Serves the command line to anyone. It is Playproof's own open code, and is packed once. */
export async function handleCommandPackage(): Promise<Response> {
  packed ??= packCommand().catch((error) => {
    packed = undefined;
    throw error;
  });
  return new Response(new Uint8Array(await packed), {
    headers: { "content-type": "application/gzip", "cache-control": "no-store" },
  });
}
