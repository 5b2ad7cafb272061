import { z } from "zod";
import { CHANGE_KINDS, CHANGE_STATUSES } from "@/core/changes/changes";
import { DEVICES } from "@/core/evidence/report";
import { decideChanges } from "@/server/services/changes/decide-changes";
import { listChanges } from "@/server/services/changes/list-changes";
import { id } from "../../inputs/common";
import { changeDecision, changeFilter } from "../../inputs/monitoring";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const change = z.object({
  id,
  gameId: id,
  gameName: z.string(),
  device: z.enum(DEVICES),
  status: z.enum(CHANGE_STATUSES),
  items: z.array(z.object({ kind: z.enum(CHANGE_KINDS), value: z.string() })),
  runId: id,
  beforeRunId: id.nullable(),
  foundAt: time,
  decidedAt: time.nullable(),
  decidedBy: z.string().nullable(),
});

export const changes: Resource = {
  name: "changes",
  description: "How games differ from their approved state.",
  endpoints: [
    endpoint("GET /changes", {
      name: "listChanges",
      summary: "List the changes of one status, newest first",
      query: paging.extend(changeFilter.shape),
      answer: listOf(change),
      handle: ({ scope, query }) => listChanges(scope, query),
    }),
    endpoint("POST /changes/decisions", {
      name: "decideChanges",
      summary: "Approve or reject changes",
      body: z.strictObject(changeDecision.shape),
      answer: z.object({ decided: z.int(), outdated: z.int() }),
      handle: ({ scope, body }) => decideChanges(scope, body.changes, body.status),
    }),
  ],
};
