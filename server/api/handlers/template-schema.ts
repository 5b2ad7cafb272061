import { templateJsonSchema } from "@/core/template/json-schema";

/** Serves the template format to anyone, and to editors that run on other sites. */
export function handleTemplateSchema(): Response {
  return Response.json(templateJsonSchema(), { headers: { "access-control-allow-origin": "*" } });
}
