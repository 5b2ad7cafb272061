import { createHash } from "node:crypto";
import { startReceiver } from "./receivers";

export const TOKEN = "github_pat_s3cret";

interface Pull {
  number: number;
  title: string;
  body: string;
  head: string;
  base: string;
  state: "open" | "closed";
  mergedBy?: string;
  autoMerge?: boolean;
}

const shaOf = (data: unknown) => createHash("sha1").update(JSON.stringify(data)).digest("hex");
const json = (status: number, data: unknown) => ({
  status,
  headers: { "content-type": "application/json; charset=utf-8" },
  body: JSON.stringify(data),
});
const refusal = (status: number, message: string) => json(status, { message });

/**
 * GitHub cannot run here. This is the repository `night/games` on an Enterprise Server, with the routes, required
 * fields and refusals of GitHub's OpenAPI description.
 */
export async function startGitHub() {
  const branches: Record<string, Record<string, string>> = { trunk: {} };
  const pulls: Pull[] = [];
  const rules = { requiresChecks: true, refusal: "" };

  function merge(pull: Pull, login: string) {
    branches[pull.base] = { ...branches[pull.head] };
    Object.assign(pull, { state: "closed", mergedBy: login });
  }
  const brief = ({ number, state, mergedBy }: Pull) => ({
    number,
    state,
    node_id: `PR_${number}`,
    html_url: `https://github.example/night/games/pull/${number}`,
    merged_at: mergedBy ? "2030-01-31T09:00:00Z" : null,
  });
  const full = (pull: Pull) => ({
    ...brief(pull),
    merged_by: pull.mergedBy ? { login: pull.mergedBy } : null,
  });

  function contents(method: string, path: string, branch: string, sent: any) {
    const files = branches[branch];
    const text = files?.[path];
    if (!files || (method === "GET" && text === undefined)) return refusal(404, "Not Found");
    if (method === "GET") {
      const content = Buffer.from(text!).toString("base64").replace(/.{60}/g, "$&\n");
      return json(200, { type: "file", encoding: "base64", content, sha: shaOf(text) });
    }
    if (!sent.message || (text !== undefined && !sent.sha)) return refusal(422, "Invalid request.");
    if (text !== undefined && sent.sha !== shaOf(text)) return refusal(409, "Conflict");
    files[path] = Buffer.from(sent.content, "base64").toString();
    return json(text === undefined ? 201 : 200, {});
  }

  function createRef({ ref, sha }: any) {
    const name = /^refs\/heads\/(.+)/.exec(ref)?.[1];
    const start = Object.values(branches).find((files) => shaOf(files) === sha);
    if (!name || !start || branches[name]) return refusal(422, "Validation Failed");
    branches[name] = { ...start };
    return json(201, { ref, object: { sha } });
  }

  function createPull(sent: any) {
    const isOpen = pulls.some(({ head, state }) => head === sent.head && state === "open");
    const [head, base] = [branches[sent.head], branches[sent.base]];
    if (!sent.title || !head || !base || isOpen || shaOf(head) === shaOf(base))
      return refusal(422, "Validation Failed");
    pulls.push({ ...sent, number: pulls.length + 1, state: "open" });
    return json(201, full(pulls.at(-1)!));
  }

  function enableAutoMerge({ query, variables }: any) {
    const pull = pulls.find(({ number }) => `PR_${number}` === variables.id);
    if (!pull || !query.includes("enablePullRequestAutoMerge"))
      return json(200, { errors: [{ message: "No such node" }] });
    if (rules.refusal) return json(200, { errors: [{ type: "UNPROCESSABLE", message: rules.refusal }] });
    if (!rules.requiresChecks)
      return json(200, { errors: [{ message: "Pull request Pull request is in clean status" }] });
    pull.autoMerge = true;
    return json(200, { data: { enablePullRequestAutoMerge: { clientMutationId: null } } });
  }

  const server = await startReceiver(({ url, method, headers, body }) => {
    if (!headers["user-agent"]) return refusal(403, "Request forbidden by administrative rules.");
    if (headers.authorization !== `token ${TOKEN}`) return refusal(401, "Bad credentials");
    const { pathname, searchParams: query } = new URL(url, "http://github.example");
    const sent = body.length > 0 ? JSON.parse(body.toString()) : {};
    if (pathname === "/api/graphql") return enableAutoMerge(sent);
    const within = /^\/api\/v3\/repos\/night\/games($|\/.*)/.exec(decodeURIComponent(pathname))?.[1];
    const route = `${method} ${within}`;
    if (route === "GET ") return json(200, { default_branch: "trunk", permissions: { push: true } });
    if (route === "POST /git/refs") return createRef(sent);
    if (route === "POST /pulls") return createPull(sent);
    if (route === "GET /pulls") {
      const isWanted = ({ head, state }: Pull) =>
        `night:${head}` === query.get("head") && ["all", state].includes(query.get("state") ?? "open");
      return json(200, pulls.filter(isWanted).map(brief));
    }
    const files = branches[/^GET \/git\/ref\/heads\/(.+)/.exec(route)?.[1] ?? ""];
    if (files) return json(200, { object: { type: "commit", sha: shaOf(files) } });
    const path = /^(?:GET|PUT) \/contents\/(.+)/.exec(route)?.[1];
    if (path) return contents(method, path, query.get("ref") ?? sent.branch ?? "trunk", sent);
    const pull = pulls[Number(/^\w+ \/pulls\/(\d+)/.exec(route)?.[1]) - 1];
    if (!pull) return refusal(404, "Not Found");
    if (method === "PATCH") pull.state = sent.state;
    if (method !== "PUT") return json(200, full(pull));
    if (rules.requiresChecks) return refusal(405, "Pull Request is not mergeable");
    merge(pull, "playproof-bot");
    return json(200, { merged: true });
  });

  function reset(files: Record<string, string>) {
    branches.trunk = files;
    pulls.length = 0;
    Object.assign(rules, { requiresChecks: true, refusal: "" });
  }
  return { ...server, apiUrl: `http://${server.host}/api/v3`, branches, pulls, rules, merge, reset };
}
