import { handleRest } from "@/server/api/rest/handle-rest";
import { SCOPES } from "@/server/api/rest/resources";
import type { Platform } from "@/server/platform/platform";
import type { Member } from "./members";

/** Calls the REST API in this process, as in `rest("POST /games", { url })`. A Buffer or a string is sent as it is. */
export function restClient(platform: Platform, key: string | undefined) {
  return async (route: string, body?: unknown, more: Record<string, string> = {}) => {
    const [method, path] = route.split(" ");
    const raw = Buffer.isBuffer(body) || typeof body === "string";
    const request = new Request(`${platform.config.publicUrl}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...more },
      body: raw ? (body as BodyInit) : JSON.stringify(body),
    });
    const response = await handleRest(request, platform);
    const { status, headers } = response;
    const isJson = headers.get("content-type")?.includes("json");
    return { status, headers, body: (isJson ? await response.json() : await response.text()) as any };
  };
}

export async function restAs({ api, workspace, scope }: Member, scopes = SCOPES) {
  return restClient(scope.platform, (await api.keys.create({ workspace, name: "CI", scopes })).key);
}
