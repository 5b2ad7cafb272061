import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { openAlertPicture } from "@/server/services/deliveries/alert-picture";

/** Serves `/api/alert-picture/TOKEN.jpg` with no session, because it is Slack that asks. */
export async function handleAlertPicture(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const jpeg = await openAlertPicture(platform, new URL(request.url).pathname.split("/").at(-1) ?? "");
  if (!jpeg) return new Response("There is no such picture, or its address has expired.", { status: 404 });
  return new Response(new Uint8Array(jpeg), {
    headers: { "content-type": "image/jpeg", "cache-control": "private, max-age=3600" },
  });
}
