import { badgeSvg } from "@/core/catalogue/badge";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { statusForBadge } from "@/server/services/badges/badges";
import { readSharedPicture } from "@/server/services/shares/read-share";
import { errorResponse } from "../error-response";
import { evidenceResponse } from "../evidence-response";

const partsOf = (request: Request): string[] => new URL(request.url).pathname.split("/").slice(3);

/** Serves `/api/shared/TOKEN/PATH`. Never cached, so that revoking a link takes its pictures too. */
export async function handleSharedPicture(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const [token = "", ...parts] = partsOf(request);
  const path = parts.join("/");
  return readSharedPicture(platform, token, path).then(
    (bytes) => evidenceResponse(path, bytes, "no-store"),
    (error) => errorResponse(platform.log, error),
  );
}

/** Serves `/api/badges/TOKEN.svg`. A cached badge would show a stale game as healthy. */
export async function handleBadge(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const [file = ""] = partsOf(request);
  const headers = {
    "content-type": "image/svg+xml",
    "cache-control": "no-cache, no-store, max-age=0",
  };
  return statusForBadge(platform, file.replace(/\.svg$/, "")).then(
    (status) => new Response(badgeSvg(status), { headers }),
    (error) => errorResponse(platform.log, error),
  );
}
