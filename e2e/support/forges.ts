import { z } from "zod";
import { startReceiver } from "./receivers";

export const FORGE_TOKEN = "ghs_s3cret";

const json = (status: number, data: unknown) => ({
  status,
  headers: { "content-type": "application/json; charset=utf-8" },
  body: JSON.stringify(data),
});
const status = z.object({
  state: z.enum(["error", "failure", "pending", "success"]),
  target_url: z.url().nullish(),
  description: z.string().max(140).nullish(),
  context: z.string().default("default"),
});
const comment = z.object({ body: z.string().min(1).max(65_536) });

/**
 * GitHub and GitLab cannot run here. This is the project `night/hop` on both, with the routes, fields, pages and
 * refusals that their REST references give for statuses, requests and comments.
 */
export async function startForge() {
  const statuses: (z.output<typeof status> & { sha: string })[] = [];
  const comments: { id: number; request: number; body: string }[] = [];
  /** The head commit of each open request, by its number. */
  const heads: Record<number, string> = {};
  const rights = { mayWrite: true };
  const pull = (number: number) => ({
    number,
    state: "open",
    head: { sha: heads[number] },
    sha: heads[number],
  });

  const server = await startReceiver(({ url, method, headers, body }) => {
    const { pathname, searchParams: query } = new URL(url, "http://forge.example");
    const isGitLab = pathname.startsWith("/api/v4/");
    if (headers.authorization !== `${isGitLab ? "Bearer" : "token"} ${FORGE_TOKEN}`)
      return json(401, { message: "Bad credentials" });
    if (method !== "GET" && !rights.mayWrite)
      return json(403, { message: "Resource not accessible by integration" });
    const route = `${method} ${pathname.replace(/^\/api\/(v3\/repos\/night\/hop|v4\/projects\/7)/, "")}`;
    const sent = body.length > 0 ? JSON.parse(body.toString()) : {};
    const part = (pattern: RegExp) => pattern.exec(route)?.[1];

    const sha = part(/^POST \/statuses\/([\da-f]{40})$/);
    if (sha && status.safeParse(sent).success)
      return json(201, statuses.push({ ...status.parse(sent), sha }));
    const commit = part(/^GET \/commits\/(\w+)\/pulls$/);
    if (commit)
      return json(
        200,
        Object.keys(heads)
          .map(Number)
          .filter((n) => heads[n] === commit)
          .map(pull),
      );
    const number = Number(part(/^\w+ \/(?:pulls|issues|merge_requests)\/(\d+)/));
    if (/^GET \/(pulls|merge_requests)\/\d+$/.test(route) && heads[number]) return json(200, pull(number));
    if (/^GET \/(issues\/\d+\/comments|merge_requests\/\d+\/notes)$/.test(route)) {
      const size = Math.min(100, Number(query.get("per_page") ?? (isGitLab ? 20 : 30)));
      const from = (Number(query.get("page") ?? 1) - 1) * size;
      return json(200, comments.filter(({ request }) => request === number).slice(from, from + size));
    }
    if (method !== "GET" && !comment.safeParse(sent).success)
      return json(422, { message: "Validation Failed" });
    if (/^POST \/(issues\/\d+\/comments|merge_requests\/\d+\/notes)$/.test(route) && heads[number])
      return json(201, { id: comments.push({ id: comments.length + 1, request: number, body: sent.body }) });
    const edited =
      comments[Number(part(/^(?:PATCH \/issues\/comments|PUT \/merge_requests\/\d+\/notes)\/(\d+)$/)) - 1];
    return edited
      ? json(200, Object.assign(edited, { body: sent.body }))
      : json(404, { message: "Not Found" });
  });
  return { ...server, origin: `http://${server.host}`, statuses, comments, heads, rights };
}
