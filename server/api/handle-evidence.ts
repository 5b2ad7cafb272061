import { extname } from "node:path";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { readEvidence } from "@/server/services/evidence/read-evidence";
import { isRefusal } from "@/server/services/refusal";
import { authorise } from "@/server/services/workspaces/authorise";
import { id } from "./inputs";
import { sessionUser } from "./request";

// Evidence comes from untrusted games, so nothing in it is served as a type that can run.
const CONTENT_TYPES: Record<string, string> = {
  ".webp": "image/webp",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".json": "application/json",
};

/** Serves `/api/evidence/WORKSPACE/RUN/PATH` to members of the workspace. */
export async function handleEvidence(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const user = await sessionUser(platform, request.headers.get("cookie"));
  if (!user) return new Response("Sign in first.", { status: 401 });
  const [workspace = "", runId = "", ...parts] = new URL(request.url).pathname.split("/").slice(3);
  if (!id.safeParse(runId).success) return new Response("There is no such run.", { status: 404 });
  const path = parts.join("/");
  try {
    const bytes = await readEvidence(await authorise(platform, user.id, workspace), runId, path);
    return new Response(new Uint8Array(bytes), {
      headers: {
        "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream",
        "cache-control": "private, max-age=3600",
        vary: "cookie",
      },
    });
  } catch (error) {
    if (isRefusal(error)) return new Response(error.message, { status: 404 });
    throw error;
  }
}
