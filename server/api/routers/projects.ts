import { z } from "zod";
import { deleteProject } from "@/server/services/projects/delete-project";
import { listProjectHealth, listProjects } from "@/server/services/projects/list-projects";
import { createProject, renameProject } from "@/server/services/projects/save-project";
import { id, name, seen } from "../inputs/common";
import { needing, router } from "../trpc";

const named = z.object({ name: name("project") });
const projectProcedure = needing("projects:write").input(z.object({ projectId: id }));

export const projectsRouter = router({
  list: needing("projects:read").query(({ ctx }) => listProjects(ctx.scope)),
  health: needing("figures:read").query(({ ctx }) => listProjectHealth(ctx.scope)),
  create: needing("projects:write")
    .input(named)
    .mutation(({ ctx, input }) => createProject(ctx.scope, input.name)),
  rename: projectProcedure
    .input(named.extend({ seen }))
    .mutation(({ ctx, input }) => renameProject(ctx.scope, input.projectId, input.name, input.seen)),
  delete: projectProcedure.mutation(({ ctx, input }) => deleteProject(ctx.scope, input.projectId)),
});
