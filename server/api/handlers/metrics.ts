import { prometheusContentType } from "prom-client";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { isSameSecret } from "@/server/platform/tokens";
import { readMetrics } from "@/server/services/metrics/read-metrics";

export async function handleMetrics(
  request: Request,
  platform: Platform = sharedPlatform(),
): Promise<Response> {
  const { metricsToken } = platform.config;
  if (!metricsToken) return new Response("Set PLAYPROOF_METRICS_TOKEN to turn metrics on.", { status: 404 });
  const given = /^bearer (.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  if (!isSameSecret(metricsToken, given)) {
    return new Response("Send the metrics token as a bearer token.", {
      status: 401,
      headers: { "www-authenticate": "Bearer" },
    });
  }
  return new Response(await readMetrics(platform), {
    headers: { "content-type": prometheusContentType, "cache-control": "no-store" },
  });
}
