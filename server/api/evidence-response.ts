import { extname } from "node:path";

// Evidence comes from untrusted games, so nothing in it is served as a type that can run.
const CONTENT_TYPES: Record<string, string> = {
  ".webp": "image/webp",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".json": "application/json",
};

export function evidenceResponse(path: string, bytes: Uint8Array, caching: string): Response {
  return new Response(new Uint8Array(bytes), {
    headers: {
      "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream",
      "cache-control": caching,
      vary: "cookie",
    },
  });
}
