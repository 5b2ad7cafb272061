import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { readEvidence } from "@/server/services/evidence/read-evidence";
import { isRefusal } from "@/server/services/refusal";
import { authorise } from "@/server/services/workspaces/authorise";
import { evidenceResponse } from "../evidence-response";
import { id } from "../inputs/common";
import { sessionUser } from "../request";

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
    return evidenceResponse(path, bytes, "private, max-age=3600");
  } catch (error) {
    if (isRefusal(error)) return new Response(error.message, { status: 404 });
    throw error;
  }
}
