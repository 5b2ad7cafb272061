import { z } from "zod";
import { DEVICES } from "@/core/evidence/report";
import { PATCH_TYPES } from "@/core/healing/patch";
import { PATCH_STATUSES } from "@/core/patches/status";
import { getPatch, listPatches } from "@/server/services/patches/read-patches";
import { approvePatch, rejectPatch, revertAppliedPatch } from "@/server/services/patches/review-patch";
import { id } from "../../inputs/common";
import { reason } from "../../inputs/patches";
import { type Endpoint, endpoint, listOf, paging, type Resource, time } from "../endpoint";

const status = z.enum(PATCH_STATUSES);
const picture = z.string().nullable().describe("A path in the evidence of the run runId.");
const patch = z.object({
  id,
  createdAt: time,
  templateId: id,
  templateName: z.string(),
  templateDeleted: z.boolean(),
  type: z.enum(PATCH_TYPES),
  summary: z.string(),
  status,
  risk: z.enum(["low", "medium", "high"]),
  confidence: z.number(),
  proved: z.boolean().describe("Its step and the steps after it have passed."),
  reason: z.string(),
  pattern: z.string(),
  diff: z.array(z.string()).describe("The lines of a unified diff of the template."),
  runId: id,
  evidence: z.object({ before: picture, after: picture, details: z.array(z.string()) }),
  history: z.array(z.object({ at: time, status, by: z.string(), reason: z.string() })),
  baseVersion: z.int(),
  appliedVersion: z.int().nullable(),
  automatic: z.boolean().describe("Autopilot applied it."),
  proposals: z.int().describe("Runs that proposed it."),
  gameCount: z.int(),
  waitingCount: z.int().describe("Games that are stale until it is reviewed."),
  successes: z.int().describe("Later runs in which it held."),
  failures: z.int(),
  pull: z
    .object({ number: z.int(), url: z.string(), state: z.enum(["open", "merged", "closed"]) })
    .nullable(),
  pullError: z.string().nullable(),
});
const game = z.object({
  gameId: id,
  name: z.string(),
  device: z.enum(DEVICES),
  runId: id.nullable(),
  waiting: z.boolean(),
});

function review(verb: string, summary: string, decide: typeof approvePatch): Endpoint {
  return endpoint(`POST /patches/{patchId}/${verb}` as "POST /patches/{patchId}", {
    name: `${verb}Patch`,
    summary,
    query: z.strictObject({ reason }),
    answer: patch,
    async handle({ scope, params, query }) {
      await decide(scope, params.patchId, query.reason);
      return getPatch(scope, params.patchId);
    },
  });
}

export const patches: Resource = {
  name: "patches",
  description: "Repairs that runs proposed to templates, and their review.",
  endpoints: [
    endpoint("GET /patches", {
      name: "listPatches",
      summary: "List patches, newest first",
      query: paging.extend({ status: status.optional(), templateId: id.optional() }),
      answer: listOf(patch),
      handle: ({ scope, query }) =>
        listPatches(scope, { ...query, statuses: query.status && [query.status] }),
    }),
    endpoint("GET /patches/{patchId}", {
      name: "getPatch",
      summary: "Read a patch, with up to 100 of the games that proposed it",
      answer: patch.extend({ games: z.array(game) }),
      handle: ({ scope, params }) => getPatch(scope, params.patchId),
    }),
    review("approve", "Apply a proved patch, as a new version of its template", approvePatch),
    review("reject", "Reject a patch. It is not tried again", rejectPatch),
    review(
      "revert",
      "Take an applied patch out, as a new version. It is not tried again",
      revertAppliedPatch,
    ),
  ],
};
