import { z } from "zod";
import { PATCH_TYPES } from "@/core/healing/patch";
import { FIGURE_MEANINGS, FIGURE_NAMES, type FigureName } from "@/core/patches/figures";
import { getHealingFigures } from "@/server/services/healing/healing-figures";
import { getPolicy, savePolicy } from "@/server/services/healing/manage-policy";
import { policyOverrides } from "../../inputs/patches";
import { endpoint, type Resource } from "../endpoint";

const figure = z.object({
  value: z.number().nullable().describe("Null for a rate or a mean of nothing."),
  sampleSize: z.int(),
});
const named = Object.fromEntries(FIGURE_NAMES.map((name) => [name, figure.describe(FIGURE_MEANINGS[name])]));
const figures = z.object({
  ...(named as Record<FigureName, typeof figure>),
  inbox: z.int().describe("Patches that are pending or blocked."),
  types: z
    .array(z.object({ type: z.enum(PATCH_TYPES), proposed: figure, successRate: figure }))
    .describe("Over 7 days, the most proposed first."),
  recommendations: z.array(
    z.object({ pattern: z.string(), successRate: z.number(), runs: z.int(), templates: z.int() }),
  ),
});

// A project's synonyms add to the workspace's, so together they may be more than either can have.
const whole = policyOverrides.extend({ synonyms: z.array(z.array(z.string())) }).required();
const policy = z.object({
  inherited: whole.describe("The defaults, or for a project the workspace's policy."),
  overrides: policyOverrides,
  effective: whole,
});

export const healing: Resource = {
  name: "healing",
  description: "The policy for patches, and how well they hold.",
  endpoints: [
    endpoint("GET /healing/figures", {
      name: "getHealingFigures",
      summary: "Read the figures of patches, each with its sample size",
      answer: figures,
      handle: ({ scope }) => getHealingFigures(scope),
    }),
    endpoint("GET /healing/policy", {
      name: "getHealingPolicy",
      summary: "Read the workspace's policy",
      answer: policy,
      handle: ({ scope }) => getPolicy(scope),
    }),
    endpoint("PUT /healing/policy", {
      name: "setHealingPolicy",
      summary: "Set the workspace's policy. What is left out takes its default",
      body: policyOverrides,
      answer: policy,
      handle: ({ scope, body }) => savePolicy(scope, undefined, body),
    }),
    endpoint("GET /projects/{projectId}/healing-policy", {
      name: "getProjectHealingPolicy",
      summary: "Read the policy for a project's templates",
      answer: policy,
      handle: ({ scope, params }) => getPolicy(scope, params.projectId),
    }),
    endpoint("PUT /projects/{projectId}/healing-policy", {
      name: "setProjectHealingPolicy",
      summary: "Set a project's overrides. What is left out follows the workspace",
      body: policyOverrides,
      answer: policy,
      handle: ({ scope, params, body }) => savePolicy(scope, params.projectId, body),
    }),
  ],
};
