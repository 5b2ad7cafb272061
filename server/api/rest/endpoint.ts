import { z } from "zod";
import type { Permission } from "@/core/workspace/permissions";
import type { ReceivedZip } from "@/server/platform/builds/receive-zip";
import type { Scope } from "@/server/services/scope";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type ParamsOf<Route> = Route extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;
type NamesWith<Verb extends string, One = Permission> = One extends `${infer Name}:${Verb}` ? Name : never;
type BodyRule = z.ZodType | "zip" | undefined;

interface Call<Route, Query, Body> {
  scope: Scope;
  /** Each is an id. */
  params: Record<ParamsOf<Route>, string>;
  query: z.output<Query>;
  body: Body extends "zip" ? ReceivedZip : z.output<Body>;
  /** Aborted when the client goes away. */
  signal: AbortSignal;
}

/** One operation. Its schemas check the request, shape the answer, and make the OpenAPI document. */
interface Definition<Route, Query, Body, Answer> {
  name: string;
  summary: string;
  query?: Query;
  body?: Body;
  /** 200 by default, or 204 with no `answer`. */
  status?: number;
  /** Fields that it does not list are left out. `file` means that `handle` makes the response itself. */
  answer?: Answer;
  handle(call: Call<Route, Query, Body>): Promise<Answer extends z.ZodType ? z.input<Answer> : unknown>;
}

export interface Endpoint
  extends Omit<Definition<string, z.ZodObject, BodyRule, z.ZodType | "file">, "handle"> {
  method: Method;
  path: string;
  status: number;
  handle(
    call: Omit<Call<string, never, never>, "query" | "body"> & { query: unknown; body: unknown },
  ): Promise<unknown>;
}

/** A key needs `NAME:read` for its GET operations, and `NAME:write` for the others. */
export interface Resource {
  name: NamesWith<"read"> & NamesWith<"write">;
  description: string;
  endpoints: Endpoint[];
}

export function endpoint<
  Route extends `${Method} /${string}`,
  Query extends z.ZodObject,
  Body extends BodyRule = undefined,
  Answer extends z.ZodType | "file" | undefined = undefined,
>(route: Route, definition: Definition<Route, Query, Body, Answer>): Endpoint {
  const [method, path] = route.split(" ");
  return { status: definition.answer ? 200 : 204, ...definition, method, path } as unknown as Endpoint;
}

export function scopeOf(resource: Resource, { method }: Endpoint): Permission {
  return `${resource.name}:${method === "GET" ? "read" : "write"}`;
}

export const time = z.iso.datetime();

const LIMIT_RULE = "The limit is a whole number from 1 to 100.";

export const paging = z.strictObject({
  limit: z.coerce
    .number<number>(LIMIT_RULE)
    .int(LIMIT_RULE)
    .min(1, LIMIT_RULE)
    .max(100, LIMIT_RULE)
    .default(50),
  cursor: z.string().optional().describe("The nextCursor of the page before."),
});

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  });
}
