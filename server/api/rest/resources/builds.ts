import { z } from "zod";
import { listBuilds } from "@/server/services/builds/list-builds";
import { makeCurrent } from "@/server/services/builds/make-current";
import { uploadBuild } from "@/server/services/builds/upload-build";
import { id } from "../../inputs/common";
import { uploadInput } from "../../inputs/games";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const build = z.object({
  id,
  createdAt: time,
  gameId: id,
  label: z.string(),
  bytes: z.int(),
  sha256: z.string(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  candidate: z.boolean().describe("It is compared with the main branch, and changes nothing about the game."),
});

export const builds: Resource = {
  name: "builds",
  description: "Uploaded zips.",
  endpoints: [
    endpoint("GET /builds", {
      name: "listBuilds",
      summary: "List the builds of a game that are still kept, newest first",
      query: paging.extend({ gameId: id }),
      answer: listOf(build),
      handle: ({ scope, query }) => listBuilds(scope, query.gameId, query),
    }),
    endpoint("POST /builds", {
      name: "uploadBuild",
      summary: "Upload a zip as a game's current build or as a candidate, without checking it",
      query: uploadInput
        .extend({
          before: id
            .optional()
            .describe(
              "In place of gameId: a build. The zip is kept as the upload before it, for returning players, and does not become current.",
            ),
        })
        .strict(),
      body: "zip",
      status: 201,
      answer: build.extend({ gameName: z.string(), isNewGame: z.boolean() }),
      handle: ({ scope, query, body }) => uploadBuild(scope, body, query),
    }),
    endpoint("POST /builds/{buildId}/current", {
      name: "makeBuildCurrent",
      summary: "Make a build its game's current one, and check it",
      answer: z.object({ runIds: z.array(id) }),
      handle: ({ scope, params }) => makeCurrent(scope, params.buildId),
    }),
  ],
};
