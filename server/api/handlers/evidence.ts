import { downloadName } from "@/core/reporting/download";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { downloadRun } from "@/server/services/evidence/download-run";
import { readEvidence } from "@/server/services/evidence/read-evidence";
import { isRefusal } from "@/server/services/refusal";
import { authorise } from "@/server/services/workspaces/authorise";
import { evidenceResponse } from "../evidence-response";
import { id } from "../inputs/common";
import { sessionUser } from "../request";
import { zipResponse } from "../zip-response";

const WHOLE_RUN = /^attempt-\d+\.zip$/;

/** Serves `/api/evidence/WORKSPACE/RUN/PATH` to members of the workspace. An attempt's folder with `.zip` is the run's download. */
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
    const scope = await authorise(platform, user.id, workspace);
    if (!WHOLE_RUN.test(path))
      return evidenceResponse(path, await readEvidence(scope, runId, path), "private, max-age=3600");
    const zip = await downloadRun(scope, runId);
    zip.once("error", (err) => platform.log.warn({ err }, "A run's download was cut short"));
    return zipResponse(zip, downloadName(runId));
  } catch (error) {
    if (isRefusal(error)) return new Response(error.message, { status: 404 });
    throw error;
  }
}
