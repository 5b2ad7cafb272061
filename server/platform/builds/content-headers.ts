import { contentType } from "mime-types";

/** The files that Unity compresses ahead of time. A game unpacks any other .gz or .br itself. */
const PRECOMPRESSED = /(\.js|\.wasm|\.data|\.symbols\.json)\.(gz|br)$/i;

export function contentHeaders(fileName: string): Record<string, string> {
  const [, inner, compression] = PRECOMPRESSED.exec(fileName) ?? [];
  const type = contentType((inner ?? fileName).split(".").pop() ?? "") || "application/octet-stream";
  if (!compression) return { "content-type": type };
  return { "content-type": type, "content-encoding": compression.toLowerCase() === "gz" ? "gzip" : "br" };
}
