import { withReceivedZip } from "@/server/platform/builds/receive-zip";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { uploadBuild } from "@/server/services/builds/upload-build";
import { checkOnce } from "@/server/services/games/check-once";
import { admitSubmission, submitBuild } from "@/server/services/partners/submit-build";
import { orBadRequest, Refusal } from "@/server/services/refusal";
import { errorResponse } from "../error-response";
import { name } from "../inputs/common";
import { gameSettings, uploadInput } from "../inputs/games";
import { isOwnOrigin, sessionScope } from "../request";

/** Takes a zip from one of our pages, as the body of `/api/uploads?workspace=…`, and starts a check of it. */
export async function handleUpload(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const { headers } = request;
  try {
    if (!isOwnOrigin(platform.config, headers.get("origin"), headers.get("host"))) {
      throw new Refusal("FORBIDDEN", "Uploads are accepted only from Playproof's own pages.");
    }
    const query = Object.fromEntries(new URL(request.url).searchParams);
    const scope = await sessionScope(platform, headers.get("cookie"), query.workspace ?? "", "builds:write");
    const settings = gameSettings.parse(orBadRequest(() => JSON.parse(query.settings ?? "{}")));
    const upload = { existing: "refuse" as const, ...uploadInput.parse(query), settings };
    const build = await withReceivedZip(request.body, (zip) => uploadBuild(scope, zip, upload));
    return Response.json(await checkOnce(scope, { buildId: build.id }), { status: 201 });
  } catch (error) {
    return errorResponse(platform.log, error);
  }
}

/** Takes a zip from the bearer of an upload link, as the body of `/api/submissions?token=…&name=…`. */
export async function handleSubmission(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  try {
    const { token = "", ...query } = Object.fromEntries(new URL(request.url).searchParams);
    const link = await admitSubmission(platform, token);
    const named = uploadInput
      .pick({ label: true })
      .extend({ name: name("game") })
      .parse(query);
    await withReceivedZip(request.body, (zip) => submitBuild(platform, link, zip, named));
    return Response.json({ review: "pending" }, { status: 201 });
  } catch (error) {
    return errorResponse(platform.log, error);
  }
}
