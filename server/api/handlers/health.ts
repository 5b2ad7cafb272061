import { sharedPlatform } from "@/server/platform/platform";
import { checkHealth } from "@/server/services/health/check-health";

export async function handleHealth(): Promise<Response> {
  const ok = await checkHealth(sharedPlatform());
  return Response.json({ ok }, { status: ok ? 200 : 503, headers: { "cache-control": "no-store" } });
}
