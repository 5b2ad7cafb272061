import { accountRouter } from "./routers/account";
import { gamesRouter } from "./routers/games";
import { projectsRouter } from "./routers/projects";
import { runsRouter } from "./routers/runs";
import { router } from "./trpc";

export const appRouter = router({
  account: accountRouter,
  projects: projectsRouter,
  games: gamesRouter,
  runs: runsRouter,
});

export type AppRouter = typeof appRouter;
export type { ClientEvents, ServerEvents } from "./live";
