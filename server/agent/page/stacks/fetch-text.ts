import type { EgressRoute } from "../../contract";
import { withProxiedFetch } from "../proxied-fetch";

export const MAX_FILE_BYTES = 32 * 2 ** 20;

export interface TextFile {
  text: string;
  headers: Record<string, string>;
}

/** One file through the run's proxy. Null for any failure, for a redirect, and for a file past the limit. */
export function fetchText(
  url: string,
  headers: Record<string, string>,
  egress: EgressRoute,
  signal: AbortSignal,
): Promise<TextFile | null> {
  return withProxiedFetch(egress, async (fetch) => {
    const response = await fetch(url, { headers, redirect: "error", signal });
    if (!response.ok || !response.body) return null;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) return null;
      chunks.push(chunk);
    }
    return {
      text: new TextDecoder().decode(Buffer.concat(chunks)),
      headers: Object.fromEntries(response.headers),
    };
  }).catch(() => null);
}
