import { DAY, iso } from "@/core/values/time";
import { found } from "@/server/services/refusal";
import type { Site } from "./site";

/** Each view's name and path. A page is rendered whole, with its data; the rest is what a page or a script asks for later. */
export async function viewsOf({ admin, workspace, size }: Site): Promise<Map<string, string>> {
  const deep = (table: string): string => `(
    select (extract(epoch from created_at) * 1000000)::bigint || '_' || id from ${table}
    where created_at < now() - interval '75 days' order by created_at desc limit 1)`;
  const rows = await admin.unsafe<Record<string, string>[]>(`select
    (select id from projects where name = 'Project 3') as project, (select id from games order by name limit 1) as game,
    ${deep("runs")} as run, ${deep("patches")} as patch, ${deep("audit_entries")} as entry,
    (select id from incidents order by opened_at offset (select count(*) / 6 from incidents) limit 1) as incident,
    (select max(position) / 6 from deliveries) as delivery`);
  const at = found(rows, "workspace");
  const page = (path: string): string => `/${workspace}${path}`;
  const data = (procedure: string, input: object = {}): string =>
    `/api/trpc/${procedure}?input=${encodeURIComponent(JSON.stringify({ workspace, ...input }))}`;
  const oldDay = `from=${iso(Date.now() - 61 * DAY)}&to=${iso(Date.now() - 60 * DAY)}`;

  return new Map([
    ["Wall", page("")],
    ["Wall, broken", page("?status=broken")],
    ["Wall, a tag and a search", page("?tag=html5&q=space")],
    ["Wall, last page", page(`?page=${size.games}`)],
    ["Dashboard, 24 hours", page("/dashboard?range=24h")],
    ["Dashboard, 7 days", page("/dashboard")],
    ["Dashboard, 90 days", page("/dashboard?range=90d")],
    ["Dashboard, 90 days, a project", page(`/dashboard?range=90d&project=${at.project}`)],
    ["Dashboard, 90 days, a tag of 60%", page("/dashboard?range=90d&tag=html5")],
    [
      "Dashboard, 90 days, project, tag and device",
      page(`/dashboard?range=90d&project=${at.project}&tag=puzzle&device=desktop`),
    ],
    ["A game", page(`/games/${at.game}`)],
    ["Runs", page("/runs")],
    ["Runs, broken on mobile", page("/runs?verdict=broken&device=mobile")],
    ["Runs, a tag of 2%", page("/runs?tag=featured")],
    ["Runs, a tag of 60%", page("/runs?tag=html5")],
    ["Runs, flaky in a project", page(`/runs?flaky=true&project=${at.project}`)],
    ["Runs, a rare finding", page("/runs?finding=flood")],
    ["Runs, a day two months ago", page(`/runs?${oldDay}`)],
    ["Incidents", page("/incidents")],
    ["Incidents, a tag of 2%", page("/incidents?tag=featured")],
    ["Runs, a rare note", page("/runs?note=popup")],
    ["Changes", page("/changes")],
    ["Changes, approved in a project", page(`/changes?status=approved&project=${at.project}`)],
    ["Submissions", page("/submissions")],
    ["Patches", page("/patches")],
    ["Alerts", page("/alerts")],
    ["Projects", page("/projects")],
    ["Templates", page("/templates")],
    ["Data: wall", data("dashboard.wall")],
    ["Data: figures, 90 days", data("dashboard.figures", { range: "90d" })],
    ["Data: figures, 90 days, a tag of 60%", data("dashboard.figures", { range: "90d", tag: "html5" })],
    ["Data: model usage, 90 days", data("model.usage", { range: "90d" })],
    ["Data: catalogue", data("catalogue.search")],
    ["Data: catalogue, a search", data("catalogue.search", { search: "space" })],
    ["Data: catalogue, last page", data("catalogue.search", { page: size.games })],
    ["Data: catalogue, broken by plays", data("catalogue.search", { status: "broken", sort: "Plays a day" })],
    ["Data: catalogue, by plays", data("catalogue.search", { sort: "Plays a day" })],
    ["Data: runs, deep", data("runs.list", { cursor: at.run })],
    ["Data: incidents, deep", data("incidents.list", { cursor: at.incident })],
    ["Data: patches, deep", data("patches.list", { cursor: at.patch })],
    ["Data: deliveries, deep", data("channels.deliveries", { cursor: Number(at.delivery) })],
    ["Data: audit log, deep", data("workspaces.audit", { cursor: at.entry })],
    ["Data: audit log, a search with no match", data("workspaces.audit", { search: "nobody" })],
    ["REST: games", "/api/v1/games"],
    ["REST: games, broken", "/api/v1/games?status=broken"],
    ["REST: runs, deep", `/api/v1/runs?cursor=${at.run}`],
  ]);
}
