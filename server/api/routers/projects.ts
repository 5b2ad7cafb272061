import { z } from "zod";
import { deleteProject } from "@/server/services/projects/delete-project";
import { listProjectHealth, listProjects } from "@/server/services/projects/list-projects";
import { createProject, renameProject } from "@/server/services/projects/save-project";
import { id, name, seen } from "../inputs/common";
import { memberProcedure, router, workspaceProcedure } from "../trpc";

const named = z.object({ name: name("project") });
const projectProcedure = memberProcedure.input(z.object({ projectId: id }));

export const projectsRouter = router({
  list: workspaceProcedure.query(({ ctx }) => listProjects(ctx.scope)),
  health: workspaceProcedure.query(({ ctx }) => listProjectHealth(ctx.scope)),
  create: memberProcedure.input(named).mutation(({ ctx, input }) => createProject(ctx.scope, input.name)),
  rename: projectProcedure
    .input(named.extend({ seen }))
    .mutation(({ ctx, input }) => renameProject(ctx.scope, input.projectId, input.name, input.seen)),
  delete: projectProcedure.mutation(({ ctx, input }) => deleteProject(ctx.scope, input.projectId)),
});
