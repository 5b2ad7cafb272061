import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from "@/core/workspace/limits";
import { NO_ANSWER } from "../ui/error-note";

const OPTIONS_TOO_LONG =
  "The options are too long to send with a zip. Set them on the game's page afterwards.";
/** Answers that come from before the app, and so have no message. */
const BARE_REFUSALS: Record<number, string> = {
  413: "A proxy in front of Playproof refused the zip as too large.",
  414: OPTIONS_TOO_LONG,
  431: OPTIONS_TOO_LONG,
};

/** Uploads a build and starts its check. Rejects in plain words. `fetch` cannot tell an upload's progress. */
export function sendZip(
  path: "/api/uploads" | "/api/submissions",
  file: File,
  query: Record<string, string>,
  { signal, onProgress }: { signal?: AbortSignal; onProgress(share: number): void },
): Promise<{ runId: string }> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES) return reject(new Error(UPLOAD_TOO_LARGE));
    const request = new XMLHttpRequest();
    request.open("POST", `${path}?${new URLSearchParams({ ...query, label: file.name.slice(0, 80) })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 201) return resolve(request.response);
      reject(new Error(request.response?.error?.message ?? BARE_REFUSALS[request.status] ?? NO_ANSWER));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
