import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { Refusal } from "@/server/services/refusal";
import { exportWorkspace } from "@/server/services/workspaces/export-workspace";
import { errorResponse } from "../error-response";
import { sessionScope } from "../request";
import { zipResponse } from "../zip-response";

/** Serves `/api/export?workspace=…` to the workspace's owners. */
export async function handleExport(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  try {
    // It is costly, and a link on any site would bring the session with it.
    if (request.headers.get("sec-fetch-site")?.endsWith("-site")) {
      throw new Refusal("FORBIDDEN", "Start an export from the workspace's settings.");
    }
    const workspace = new URL(request.url).searchParams.get("workspace") ?? "";
    const scope = await sessionScope(platform, request.headers.get("cookie"), workspace, "workspace:export");
    const { slug, zip } = await exportWorkspace(scope);
    zip.once("error", (err) => platform.log.warn({ err }, "An export was cut short"));
    return zipResponse(zip, `${slug}-${new Date().toISOString().slice(0, 10)}.zip`);
  } catch (error) {
    return errorResponse(platform.log, error);
  }
}
