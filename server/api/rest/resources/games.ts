import { z } from "zod";
import { GAME_STATUSES } from "@/core/catalogue/game-status";
import { credentialsChange } from "@/core/checks/credentials";
import { VARIANTS } from "@/core/checks/variants";
import { CONTROL_KINDS, DEVICES } from "@/core/evidence/report";
import { clearCarried } from "@/server/services/conditions/carried-state";
import { createGame } from "@/server/services/games/create-game";
import { setCredentials } from "@/server/services/games/credentials";
import { deleteGame } from "@/server/services/games/delete-game";
import { getGame } from "@/server/services/games/list-games";
import { pageGames } from "@/server/services/games/search-games";
import { updateGame } from "@/server/services/games/update-game";
import { id } from "../../inputs/common";
import { gameFields } from "../../inputs/games";
import { wallFilter } from "../../inputs/monitoring";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const words = z.array(z.string());
const control = z.object({ kind: z.enum(CONTROL_KINDS), input: z.string(), name: z.string().optional() });
const game = z.object({
  id,
  createdAt: time,
  projectId: id,
  name: z.string(),
  target: z.string().describe("Its address, or upload:ID for a game of uploaded builds."),
  status: z.enum(GAME_STATUSES),
  failingUnder: z
    .array(
      z.object({
        id,
        device: z.enum(DEVICES),
        condition: z.enum(VARIANTS).nullable(),
        furtherTemplateName: z.string().nullable(),
        summary: z.string().nullable(),
      }),
    )
    .describe(
      "The runs of conditions and further templates that give it its status. Empty when its main check gives it.",
    ),
  paused: z.boolean().describe("No schedule checks it."),
  verifiedBy: z.string().nullable().describe("Who has verified it by hand, if it has not changed since."),
  columns: z.record(z.string(), z.string()).describe("The catalogue's own, as they were imported."),
  buildId: id.nullable(),
  tags: words,
  devices: z.array(z.enum(DEVICES)),
  browsers: gameFields.browsers,
  locale: z.string().nullable(),
  network: gameFields.network,
  loadLimitSeconds: z.int(),
  discoveryLimitSeconds: z.int().nullable(),
  explorationLimitSeconds: z.int().nullable(),
  depth: gameFields.depth,
  budgetSeconds: gameFields.budgetSeconds,
  ignoredFindings: words,
  host: gameFields.host,
  portal: gameFields.portal,
  gate: gameFields.gate,
  mainBranch: z.string().nullable(),
  conditions: gameFields.conditions,
  carryState: gameFields.carryState,
  inputSchema: z
    .object({
      genre: z.string().optional(),
      controls: z.array(control),
      progress: words.optional(),
      always: words.optional(),
    })
    .nullable(),
});
const settings = z.strictObject(gameFields).partial();

export const games: Resource = {
  name: "games",
  description: "The catalogue, and how each game is checked.",
  endpoints: [
    endpoint("GET /games", {
      name: "listGames",
      summary: "List games, newest first",
      query: paging.extend(wallFilter.omit({ gameId: true }).shape),
      answer: listOf(
        game.extend({
          reason: z.string().nullable().describe("The summary of the run that gives it its status."),
          checkedAt: time.nullable(),
          runUrl: z.string().nullable(),
        }),
      ),
      handle: ({ scope, query }) => pageGames(scope, query),
    }),
    endpoint("POST /games", {
      name: "createGame",
      summary: "Add a game by its address, without checking it",
      body: settings.extend({ url: z.string() }),
      status: 201,
      answer: game,
      handle: async ({ scope, body: { url, ...rest } }) =>
        getGame(scope, (await createGame(scope, url, rest)).id),
    }),
    endpoint("GET /games/{gameId}", {
      name: "getGame",
      summary: "Read a game",
      answer: game,
      handle: ({ scope, params }) => getGame(scope, params.gameId),
    }),
    endpoint("PATCH /games/{gameId}", {
      name: "updateGame",
      summary: "Change the fields that are given",
      body: settings.extend({
        url: z
          .string()
          .optional()
          .describe("Another origin removes the credentials, the secrets and the carried state."),
      }),
      answer: game,
      async handle({ scope, params, body: { url, ...rest } }) {
        await updateGame(scope, params.gameId, rest, url);
        return getGame(scope, params.gameId);
      },
    }),
    endpoint("PUT /games/{gameId}/credentials", {
      name: "setCredentials",
      summary: "Replace a game's headers, cookies and basic auth. Their values are never returned",
      body: credentialsChange,
      answer: z.object({ headers: words, cookies: words, username: z.string().nullable() }),
      handle: ({ scope, params, body }) => setCredentials(scope, params.gameId, body),
    }),
    endpoint("DELETE /games/{gameId}/state", {
      name: "clearCarriedState",
      summary: "Clear the state that a game carries from run to run",
      handle: ({ scope, params }) => clearCarried(scope, params.gameId),
    }),
    endpoint("DELETE /games/{gameId}", {
      name: "deleteGame",
      summary: "Delete a game with its runs, evidence and builds",
      handle: ({ scope, params }) => deleteGame(scope, params.gameId),
    }),
  ],
};
