import { owedSteps, probes } from "@/db/schema/monitoring";
import { inScope } from "@/server/services/scope";
import { portalOf } from "../support/portal";
import { accessCases } from "./cases";

const cadence = { everyMinutes: 60 };

export default accessCases({
  async seed(owner) {
    const portal = portalOf(owner);
    const [game] = await portal.addGames(1);
    const scheduleId = await portal.schedule();
    const { channelId } = await portal.addChannel();
    const run = await portal.check(game!, "broken", "broken");
    const memory = { runId: run.id, files: [] };
    await inScope(owner.scope, async (tx) => {
      await tx.insert(probes).values({ gameId: game!.id, device: "desktop", memory });
      const retryAt = "2999-01-01T00:00:00.000Z";
      await tx
        .insert(owedSteps)
        .values({ runId: run.id, step: "patches", report: "null", failures: 1, retryAt });
    });
    const [{ id: deliveryId, incidentId }] = (await portal.outbox()) as any;
    return { scheduleId, channelId, deliveryId, incidentId, brokenId: game!.id };
  },
  procedures: ({ projectId, gameId, brokenId, scheduleId, channelId, deliveryId, incidentId }) => ({
    "schedules.list": { role: "viewer" },
    "schedules.preview": {
      role: "viewer",
      filters: { draft: { cadence, covers: { by: "project", projectId } } },
    },
    "schedules.findGames": { role: "viewer", ids: { scheduleId } },
    "schedules.create": {
      role: "member",
      ids: { settings: { name: "Listed", cadence, covers: { by: "games", gameIds: [gameId] } } },
    },
    "schedules.update": { role: "member", ids: { scheduleId }, input: { settings: { paused: true } } },
    "schedules.run": { role: "member", ids: { scheduleId } },
    "schedules.delete": { role: "member", ids: { scheduleId } },
    "incidents.list": { role: "viewer", filters: { gameId: brokenId } },
    "incidents.csv": { role: "viewer", filters: { gameId: brokenId } },
    "incidents.get": { role: "viewer", ids: { incidentId } },
    "incidents.acknowledge": { role: "member", ids: { incidentId } },
    "incidents.snooze": { role: "member", ids: { incidentId }, input: { minutes: 60 } },
    "incidents.markFalseAlarm": { role: "member", ids: { incidentId } },
    "incidents.undoFalseAlarm": { role: "member", ids: { incidentId } },
    "channels.list": { role: "viewer" },
    "channels.deliveries": { role: "viewer" },
    "channels.create": {
      role: "admin",
      input: {
        settings: {
          name: "Chat",
          kind: "slack",
          address: "https://chat.invalid/",
          hears: ["broken"],
          tags: [],
        },
      },
    },
    "channels.update": { role: "admin", ids: { channelId }, input: { settings: { name: "Renamed" } } },
    "channels.test": { role: "admin", ids: { channelId } },
    "channels.resend": { role: "admin", ids: { deliveryId } },
    "channels.delete": { role: "admin", ids: { channelId } },
    "dashboard.wall": { role: "viewer", filters: { projectId } },
    "dashboard.wallCsv": { role: "viewer", filters: { projectId } },
    "dashboard.figures": { role: "viewer", filters: { projectId } },
    "dashboard.figuresCsv": { role: "viewer", filters: { projectId } },
    "dashboard.choices": { role: "viewer" },
    "dashboard.activity": { role: "viewer" },
  }),
  outsideWorkspaces: {
    "/api/metrics": "The operator's token",
    "/api/alert-picture/[token]": "A sealed, expiring token that names one picture",
  },
});
