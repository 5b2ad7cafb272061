import { accountRouter } from "./routers/account";
import { channelsRouter } from "./routers/channels";
import { dashboardRouter } from "./routers/dashboard";
import { gamesRouter } from "./routers/games";
import { incidentsRouter } from "./routers/incidents";
import { poolRouter } from "./routers/pool";
import { projectsRouter } from "./routers/projects";
import { runsRouter } from "./routers/runs";
import { schedulesRouter } from "./routers/schedules";
import { router } from "./trpc";

export const appRouter = router({
  account: accountRouter,
  projects: projectsRouter,
  games: gamesRouter,
  runs: runsRouter,
  schedules: schedulesRouter,
  incidents: incidentsRouter,
  channels: channelsRouter,
  dashboard: dashboardRouter,
  pool: poolRouter,
});

export type AppRouter = typeof appRouter;
export type { ClientEvents, ServerEvents } from "./live";
