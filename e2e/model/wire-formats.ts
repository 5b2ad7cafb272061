import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import type { ModelProvider } from "@/core/model/model-settings";

export interface Asked {
  model: string;
  key: string | undefined;
  instructions: string;
  text: string;
  pictures: Buffer[];
  /** JSON Schema, or Google's dialect of it. */
  schema: Record<string, unknown>;
}

/** `blocked`: a filter stopped it, and not the model. */
export type Ending = "done" | "cut-off" | "refusal" | "blocked";

export const TOKENS = { input: 1000, output: 50 };

interface WireFormat {
  /** Throws for a request that is not in the provider's form. */
  read(path: string, headers: IncomingHttpHeaders, body: unknown): Asked;
  reply(text: string, ending: Ending, body: unknown): unknown;
  error(status: number, message: string): unknown;
}

const jsonSchema = z.record(z.string(), z.unknown());
const textPart = z.strictObject({ type: z.literal("text"), text: z.string().min(1) });
const userTurn = <Part extends z.ZodType>(part: Part) =>
  z.strictObject({ role: z.literal("user"), content: z.union([z.array(part), z.string()]) });

function jpeg(base64: string): Buffer {
  const bytes = Buffer.from(z.base64().parse(base64), "base64");
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) throw new Error("The picture is not a JPEG.");
  return bytes;
}

/** Strict structured output takes only closed objects, and OpenAI's only required fields. */
function requireClosed(node: unknown, allRequired: boolean): void {
  if (typeof node !== "object" || node === null) return;
  const { type, properties = {}, required = [], additionalProperties } = node as Record<string, never>;
  if (type === "object") {
    if (additionalProperties !== false) throw new Error("additionalProperties must be false.");
    if (allRequired && Object.keys(properties).length !== required.length)
      throw new Error("Every field must be required.");
  }
  for (const child of Object.values(node)) requireClosed(child, allRequired);
}

const messagesRequest = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  system: z.array(textPart),
  messages: z.tuple([
    userTurn(
      z.union([
        textPart,
        z.strictObject({
          type: z.literal("image"),
          source: z.strictObject({
            type: z.literal("base64"),
            media_type: z.literal("image/jpeg"),
            data: z.string(),
          }),
        }),
      ]),
    ),
  ]),
  output_config: z
    .object({ format: z.strictObject({ type: z.literal("json_schema"), schema: jsonSchema }) })
    .optional(),
  tools: z.tuple([z.object({ name: z.string(), input_schema: jsonSchema })]).optional(),
  tool_choice: z.object({ type: z.enum(["any", "tool"]) }).optional(),
});

const anthropic: WireFormat = {
  read(path, headers, body) {
    z.literal("/v1/messages").parse(path);
    z.literal("2023-06-01").parse(headers["anthropic-version"]);
    const { model, system, messages, output_config, tools } = messagesRequest.parse(body);
    const { content } = messages[0];
    const parts = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
    requireClosed(output_config?.format.schema, false);
    return {
      model,
      key: headers["x-api-key"]?.toString() || undefined,
      instructions: system.map(({ text }) => text).join("\n"),
      text: parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n"),
      pictures: parts.flatMap((part) => (part.type === "image" ? [jpeg(part.source.data)] : [])),
      schema: jsonSchema.parse(output_config?.format.schema ?? tools?.[0].input_schema),
    };
  },
  reply(text, ending, body) {
    const { model, tools } = messagesRequest.parse(body);
    const toolUse = tools && ending === "done" && /^\{.*\}$/s.test(text);
    const block = toolUse
      ? { type: "tool_use", id: "toolu_1", name: tools[0].name, input: JSON.parse(text) }
      : { type: "text", text };
    const reasons = {
      done: toolUse ? "tool_use" : "end_turn",
      "cut-off": "max_tokens",
      refusal: "refusal",
      blocked: "refusal",
    };
    return {
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: ending === "blocked" ? [] : [block],
      stop_reason: reasons[ending],
      stop_sequence: null,
      usage: { input_tokens: TOKENS.input, output_tokens: TOKENS.output },
    };
  },
  error(status, message) {
    const types: Record<number, string> = {
      400: "invalid_request_error",
      401: "authentication_error",
      403: "permission_error",
      404: "not_found_error",
      429: "rate_limit_error",
      529: "overloaded_error",
    };
    return { type: "error", error: { type: types[status] ?? "api_error", message } };
  },
};

const chatRequest = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  messages: z.tuple([
    z.strictObject({ role: z.enum(["system", "developer"]), content: z.string() }),
    userTurn(
      z.union([
        textPart,
        z.strictObject({
          type: z.literal("image_url"),
          image_url: z.object({ url: z.string().startsWith("data:image/jpeg;base64,") }),
        }),
      ]),
    ),
  ]),
  response_format: z
    .strictObject({
      type: z.literal("json_schema"),
      json_schema: z.object({
        name: z.string().regex(/^[\w-]{1,64}$/),
        strict: z.boolean().optional(),
        schema: jsonSchema,
      }),
    })
    .optional(),
});

const chat: WireFormat = {
  read(path, headers, body) {
    z.literal("/v1/chat/completions").parse(path);
    const { model, messages, response_format } = chatRequest.parse(body);
    const { schema = {}, strict } = response_format?.json_schema ?? {};
    if (strict) requireClosed(schema, true);
    const { content } = messages[1];
    const parts = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
    return {
      model,
      key: /^Bearer (.+)$/.exec(headers.authorization ?? "")?.[1],
      instructions: messages[0].content,
      text: parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n"),
      pictures: parts.flatMap((part) =>
        part.type === "image_url" ? [jpeg(part.image_url.url.split(",")[1] ?? "")] : [],
      ),
      schema,
    };
  },
  reply(text, ending, body) {
    const reasons = { done: "stop", "cut-off": "length", refusal: "stop", blocked: "content_filter" };
    const content = ending === "refusal" || ending === "blocked" ? null : text;
    const message = { role: "assistant", content, refusal: ending === "refusal" ? text : null };
    return {
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 1,
      model: chatRequest.parse(body).model,
      choices: [{ index: 0, message, finish_reason: reasons[ending] }],
      usage: {
        prompt_tokens: TOKENS.input,
        completion_tokens: TOKENS.output,
        total_tokens: TOKENS.input + TOKENS.output,
      },
    };
  },
  error(status, message) {
    const codes: Record<number, string> = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };
    const type = status >= 500 ? "server_error" : "invalid_request_error";
    return { error: { message, type, param: null, code: codes[status] ?? null } };
  },
};

const googleText = z.strictObject({ text: z.string() });
const googlePicture = z.strictObject({
  inlineData: z.strictObject({ mimeType: z.literal("image/jpeg"), data: z.string() }),
});
const generateRequest = z.strictObject({
  systemInstruction: z.strictObject({ parts: z.array(googleText) }),
  contents: z.tuple([
    z.strictObject({ role: z.literal("user"), parts: z.array(z.union([googleText, googlePicture])) }),
  ]),
  generationConfig: z.strictObject({
    maxOutputTokens: z.int().positive(),
    responseMimeType: z.literal("application/json"),
    responseSchema: jsonSchema.refine(
      (schema) => !/"(additionalProperties|\$schema|\$ref)":|"type":\[/.test(JSON.stringify(schema)),
      "responseSchema takes only a subset of OpenAPI's schema.",
    ),
  }),
});

const google: WireFormat = {
  read(path, headers, body) {
    const model = z.string().parse(/^\/v1beta\/models\/([^/]+):generateContent$/.exec(path)?.[1]);
    const { systemInstruction, contents, generationConfig } = generateRequest.parse(body);
    const { parts } = contents[0];
    return {
      model,
      key: headers["x-goog-api-key"]?.toString() || undefined,
      instructions: systemInstruction.parts.map(({ text }) => text).join("\n"),
      text: parts.flatMap((part) => ("text" in part ? [part.text] : [])).join("\n"),
      pictures: parts.flatMap((part) => ("inlineData" in part ? [jpeg(part.inlineData.data)] : [])),
      schema: generationConfig.responseSchema,
    };
  },
  reply(text, ending) {
    const promptTokenCount = TOKENS.input;
    if (ending === "blocked")
      return {
        promptFeedback: { blockReason: "SAFETY" },
        usageMetadata: { promptTokenCount, totalTokenCount: promptTokenCount },
      };
    const reasons = { done: "STOP", "cut-off": "MAX_TOKENS", refusal: "SAFETY" };
    const content = ending === "refusal" ? undefined : { role: "model", parts: [{ text }] };
    return {
      candidates: [{ index: 0, content, finishReason: reasons[ending] }],
      usageMetadata: {
        promptTokenCount,
        candidatesTokenCount: TOKENS.output,
        totalTokenCount: TOKENS.input + TOKENS.output,
      },
    };
  },
  error(code, message) {
    const names: Record<number, string> = {
      400: "INVALID_ARGUMENT",
      401: "UNAUTHENTICATED",
      403: "PERMISSION_DENIED",
      404: "NOT_FOUND",
      429: "RESOURCE_EXHAUSTED",
      503: "UNAVAILABLE",
    };
    return { error: { code, message, status: names[code] ?? "INTERNAL" } };
  },
};

export const WIRE_FORMATS: Record<ModelProvider, WireFormat> = {
  anthropic,
  openai: chat,
  google,
  "openai-compatible": chat,
};
