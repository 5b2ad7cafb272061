import { z } from "zod";
import { errorBody } from "../error-response";
import { OPERATIONS, type Operation, RESOURCES } from "./resources";

const BINARY = { schema: { type: "string", format: "binary" } };
const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "A repeat within 24 hours gets the first answer, and does nothing.",
  schema: { type: "string", maxLength: 200 },
};

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      // A format says it better, and few tools read Unicode classes. Answers may gain fields.
      if (jsonSchema.format || jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
      if (io === "output" && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  });
  return rest;
}

const json = (schema: z.ZodType, io: "input" | "output"): object => ({
  "application/json": { schema: schemaOf(schema, io) },
});

function parametersOf({ method, path, query }: Operation): object[] {
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
  const uuid = { type: "string", format: "uuid" };
  return [
    ...[...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({ name, in: "path", required: true, schema: uuid })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...(method === "GET" ? [] : [IDEMPOTENCY_KEY]),
  ];
}

function describe(operation: Operation): object {
  const { name, summary, tag, scope, body, status, answer } = operation;
  const content = answer === "file" ? { "*/*": BINARY } : answer && json(answer, "output");
  return {
    operationId: name,
    summary,
    tags: [tag],
    security: [{ key: [scope] }],
    parameters: parametersOf(operation),
    requestBody: body && {
      required: true,
      content: body === "zip" ? { "application/zip": BINARY } : json(body, "input"),
    },
    responses: {
      [status]: { description: "Done.", content },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

export function openApiDocument(publicUrl: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of OPERATIONS) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: describe(operation),
    };
  }
  const retryAfter = { description: "Seconds to wait before trying again.", schema: { type: "integer" } };
  return {
    openapi: "3.1.0",
    info: { title: "Playproof", version: "1" },
    servers: [{ url: `${publicUrl}/api/v1` }],
    tags: RESOURCES.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer", description: "From Settings, API keys." } },
      responses: {
        Error: {
          description: "The request was refused, or failed.",
          headers: { "Retry-After": retryAfter },
          content: json(errorBody, "output"),
        },
      },
    },
  };
}
