import { accountRouter } from "./routers/account";
import { buildsRouter } from "./routers/builds";
import { catalogueRouter } from "./routers/catalogue";
import { changesRouter } from "./routers/changes";
import { channelsRouter } from "./routers/channels";
import { dashboardRouter } from "./routers/dashboard";
import { gamesRouter } from "./routers/games";
import { incidentsRouter } from "./routers/incidents";
import { invitationsRouter } from "./routers/invitations";
import { keysRouter } from "./routers/keys";
import { badgesRouter, sharesRouter } from "./routers/links";
import { membersRouter } from "./routers/members";
import { modelRouter } from "./routers/model";
import { submissionsRouter, uploadLinksRouter } from "./routers/partners";
import { healingRouter, patchesRouter, repositoriesRouter } from "./routers/patches";
import { poolRouter } from "./routers/pool";
import { portalsRouter } from "./routers/portals";
import { projectsRouter } from "./routers/projects";
import { runsRouter } from "./routers/runs";
import { schedulesRouter } from "./routers/schedules";
import { templatesRouter, variablesRouter } from "./routers/templates";
import { workspacesRouter } from "./routers/workspaces";
import { router } from "./trpc";

export const appRouter = router({
  account: accountRouter,
  workspaces: workspacesRouter,
  members: membersRouter,
  invitations: invitationsRouter,
  projects: projectsRouter,
  games: gamesRouter,
  builds: buildsRouter,
  portals: portalsRouter,
  catalogue: catalogueRouter,
  templates: templatesRouter,
  variables: variablesRouter,
  patches: patchesRouter,
  healing: healingRouter,
  repositories: repositoriesRouter,
  runs: runsRouter,
  schedules: schedulesRouter,
  incidents: incidentsRouter,
  changes: changesRouter,
  uploadLinks: uploadLinksRouter,
  submissions: submissionsRouter,
  channels: channelsRouter,
  dashboard: dashboardRouter,
  model: modelRouter,
  pool: poolRouter,
  keys: keysRouter,
  shares: sharesRouter,
  badges: badgesRouter,
});

export type AppRouter = typeof appRouter;
export type { ClientEvents, ServerEvents } from "./live";
