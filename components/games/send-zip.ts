import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from "@/core/limits";
import { NO_ANSWER } from "../ui/error-note";

/** Uploads a build and starts its check. Rejects in plain words. `fetch` cannot tell an upload's progress. */
export function sendZip(
  file: File,
  query: Record<string, string>,
  { signal, onProgress }: { signal: AbortSignal; onProgress(share: number): void },
): Promise<{ runId: string }> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES) return reject(new Error(UPLOAD_TOO_LARGE));
    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads?${new URLSearchParams({ ...query, label: file.name.slice(0, 80) })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 201) return resolve(request.response);
      const otherwise =
        request.status === 413 ? "A proxy in front of Playproof refused the zip as too large." : NO_ANSWER;
      reject(new Error(request.response?.error?.message ?? otherwise));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
