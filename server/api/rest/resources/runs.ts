import { z } from "zod";
import { BRANCH, COMMIT } from "@/core/builds/revision";
import { TRIGGERS } from "@/core/catalogue/game-status";
import { BROWSERS } from "@/core/checks/browsers";
import { VARIANTS } from "@/core/checks/variants";
import { PHASES } from "@/core/evidence/progress";
import { DEVICES, VERDICTS } from "@/core/evidence/report";
import { OWN_PORTAL } from "@/core/portals/own-portal";
import { downloadName } from "@/core/reporting/download";
import { runs as runsTable } from "@/db/schema/runs";
import { downloadRun } from "@/server/services/evidence/download-run";
import { readAttemptFile } from "@/server/services/evidence/read-evidence";
import { checkOnce } from "@/server/services/games/check-once";
import { awaitProgress } from "@/server/services/runs/await-progress";
import { cancelRun } from "@/server/services/runs/cancel-run";
import { pageRuns, readRun } from "@/server/services/runs/read-runs";
import { evidenceResponse } from "../../evidence-response";
import { id } from "../../inputs/common";
import { gameFields } from "../../inputs/games";
import { zipResponse } from "../../zip-response";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const status = z
  .enum(runsTable.status.enumValues)
  .describe("failed is Playproof's own failure, not the game's.");
const verdict = z.enum(VERDICTS);
const prunedAt = time
  .nullable()
  .describe("When its report, events and files were deleted because of their age.");
const revision = z.object({
  label: z.string().nullable(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
});
const run = z.object({
  id,
  createdAt: time,
  gameId: id,
  buildId: id.nullable(),
  revision: revision.nullable(),
  candidate: z.boolean().describe("Its verdict changes nothing about the game."),
  device: z.enum(DEVICES),
  browser: z.enum(BROWSERS),
  depth: gameFields.depth,
  budgetSeconds: gameFields.budgetSeconds,
  host: gameFields.host,
  portal: gameFields.portal,
  condition: z
    .enum(VARIANTS)
    .nullable()
    .describe("Null for a plain run. A run in Firefox or WebKit has its browser here too."),
  conditions: z.array(z.enum(VARIANTS)).describe("Those whose runs are queued if this plain run passes."),
  plainRunId: id.nullable().describe("The plain run that a condition's run followed."),
  fullRunId: id
    .nullable()
    .describe("Null for a full check. For a short proof, the full check that still holds."),
  trigger: z.enum(TRIGGERS),
  templateId: id.nullable(),
  templateVersion: z.int().nullable(),
  furtherTemplateName: z
    .string()
    .nullable()
    .describe("Null unless it is a run of one of the game's further templates."),
  status,
  verdict: verdict.nullable(),
  healed: z.boolean().describe("It passed with a patch that it adopted."),
  patchIds: z.array(id).describe("For each of the report's patches, the stored one."),
  summary: z.string().nullable(),
  durationMs: z.int().nullable(),
  prunedAt,
  pageUrl: z.string().describe("The run's page, for members."),
});
const stackFrame = z.object({
  file: z.string().describe("Relative to the game's folder, and in its sources if a source map names them."),
  line: z.int().nullable().describe("Null in WebAssembly."),
  function: z.string().nullable(),
});
const finding = z.looseObject({
  code: z.string(),
  severity: z.string(),
  message: z.string(),
  fix: z.string(),
  stack: z.array(stackFrame).optional().describe("Of the error behind it, innermost call first."),
  steps: z.array(z.string()).optional().describe("The fewest inputs that show it, in words."),
});
const screenMap = z.object({
  screens: z.array(z.object({ label: z.string(), picture: z.string().nullable() })),
  moves: z
    .array(z.object({ from: z.int(), to: z.int(), label: z.string() }))
    .describe("A move's ends are indexes of screens."),
});
const report = z
  .looseObject({
    version: z.int(),
    verdict,
    confidence: z.number(),
    summary: z.string(),
    findings: z.array(finding),
    reached: z.array(z.string()).optional().describe("The parts of the game that the verdict speaks for."),
    coverage: z
      .looseObject({
        gameSeconds: z.number(),
        places: z.number(),
        code: z.number().nullable().describe("The share of the game's scripts that ran, from 0 to 1."),
      })
      .optional(),
    map: screenMap.optional(),
    gate: z
      .object({
        status: z.enum(["passed", "failed", "waiting", "unknown"]),
        rules: z.array(
          z.looseObject({ name: z.string(), rule: z.string(), status: z.string(), measured: z.string() }),
        ),
      })
      .optional()
      .describe("Only if the run had a gate."),
    earlierFaults: z
      .array(
        z.looseObject({
          code: z.string(),
          message: z.string(),
          status: z.enum(["fixed", "still-there", "not-reached"]),
        }),
      )
      .optional(),
  })
  .describe("As `playproof check --json` prints it.") as z.ZodType<unknown, unknown>;
const event = z.object({
  testId: id,
  seq: z.int(),
  timestamp: time,
  phase: z.enum(PHASES),
  status: z.string(),
  progress: z.number(),
  message: z.string(),
  hint: z.string(),
  elapsedMs: z.number(),
  evidence: z.object({ screenshotUrl: z.string().optional(), action: z.string().optional() }).optional(),
});

const {
  name: _name,
  projectId: _project,
  tags: _tags,
  carryState: _carry,
  mainBranch: _main,
  ...runFields
} = gameFields;
const start = z
  .strictObject({
    gameId: id,
    buildId: id,
    url: z.string().describe("A new address adds a game."),
    ...runFields,
    portal: z.union([gameFields.portal, OWN_PORTAL]).describe("A portal's name, or a whole one of your own."),
    gate: gameFields.gate.describe(
      "Each of its fields replaces that of the game's gate. Null lifts the gate.",
    ),
    branch: BRANCH.describe("Of what is at an address. A build has its own."),
    commit: COMMIT,
    template: z
      .strictObject({
        source: z.string(),
        values: z.record(z.string(), z.string()).default({}),
        secret: z.array(z.string()).default([]).describe("The names of the values that are secret."),
      })
      .describe("In place of the game's templates. It gets these values, and no stored variable."),
  })
  .partial()
  .describe(
    "One of gameId, buildId and url. The other fields replace the game's settings for these runs alone.",
  );
const whole = (max: number) => z.coerce.number<number>().int().min(0).max(max).default(0);

export const runs: Resource = {
  name: "runs",
  description: "Checks, their progress and their reports.",
  endpoints: [
    endpoint("GET /runs", {
      name: "listRuns",
      summary: "List runs, newest first",
      query: paging.extend({
        gameId: id.optional(),
        verdict: verdict.optional(),
        browser: z.enum(BROWSERS).optional(),
      }),
      answer: listOf(run),
      handle: ({ scope, query }) => pageRuns(scope, query),
    }),
    endpoint("POST /runs", {
      name: "startRuns",
      summary: "Check a game, a build or an address, with one plain run for each device and template",
      body: start,
      status: 201,
      answer: z.object({ runs: z.array(run) }),
      async handle({ scope, body }) {
        const { runIds } = await checkOnce(scope, body);
        return { runs: await Promise.all(runIds.map((runId) => readRun(scope, runId))) };
      },
    }),
    endpoint("GET /runs/{runId}", {
      name: "getRun",
      summary: "Read a run, with its report once it has one",
      answer: run.extend({
        report: report.nullable(),
        trace: z
          .object({
            first: revision.extend({ id }),
            lastGood: revision.extend({ id }).nullable(),
            isSearching: z.boolean(),
          })
          .nullable()
          .describe(
            "For a broken run of the main branch: the oldest build that fails its replay, and the one before that.",
          ),
        conditionRuns: z
          .array(
            run.pick({
              id: true,
              device: true,
              browser: true,
              condition: true,
              status: true,
              verdict: true,
              summary: true,
              pageUrl: true,
            }),
          )
          .describe("All are here from the moment that this run ends."),
      }),
      handle: ({ scope, params }) => readRun(scope, params.runId),
    }),
    endpoint("GET /runs/{runId}/events", {
      name: "getRunEvents",
      summary: "Follow a run's progress",
      query: z.strictObject({
        afterSeq: whole(2 ** 31 - 1).describe("The last seq that you have."),
        wait: whole(30).describe("Seconds to wait when there is nothing new and the run has not ended."),
      }),
      answer: z.object({ status, prunedAt, events: z.array(event) }),
      handle: ({ scope, params, query, signal }) =>
        awaitProgress(scope, params.runId, { afterSeq: query.afterSeq, waitMs: query.wait * 1000, signal }),
    }),
    endpoint("GET /runs/{runId}/evidence", {
      name: "getRunEvidence",
      summary: "Download a picture or another file that the report names",
      query: z.strictObject({ path: z.string().describe("Such as frames/12.webp.") }),
      answer: "file",
      handle: async ({ scope, params, query }) =>
        evidenceResponse(query.path, await readAttemptFile(scope, params.runId, query.path), "no-store"),
    }),
    endpoint("GET /runs/{runId}/download", {
      name: "downloadRun",
      summary: "Download a run's report and evidence as one zip",
      answer: "file",
      handle: async ({ scope, params }) =>
        zipResponse(await downloadRun(scope, params.runId, { withBuild: false }), downloadName(params.runId)),
    }),
    endpoint("POST /runs/{runId}/cancel", {
      name: "cancelRun",
      summary: "Cancel a run that has not ended",
      handle: ({ scope, params }) => cancelRun(scope, params.runId),
    }),
  ],
};
