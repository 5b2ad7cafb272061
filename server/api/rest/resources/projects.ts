import { z } from "zod";
import { listProjects } from "@/server/services/projects/list-projects";
import { createProject } from "@/server/services/projects/save-project";
import { id, name } from "../../inputs/common";
import { endpoint, listOf, type Resource } from "../endpoint";

const project = z.object({ id, name: z.string(), gameCount: z.int() });

export const projects: Resource = {
  name: "projects",
  description: "Groups of games.",
  endpoints: [
    endpoint("GET /projects", {
      name: "listProjects",
      summary: "List every project, on one page",
      answer: listOf(project),
      handle: async ({ scope }) => ({ items: await listProjects(scope), nextCursor: null }),
    }),
    endpoint("POST /projects", {
      name: "createProject",
      summary: "Add a project",
      body: z.strictObject({ name: name("project") }),
      status: 201,
      answer: project,
      handle: async ({ scope, body }) => ({
        ...(await createProject(scope, body.name)),
        ...body,
        gameCount: 0,
      }),
    }),
  ],
};
