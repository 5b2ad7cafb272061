import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import {
  type Model,
  type ModelCall,
  type ModelFailure,
  type ModelQuestion,
  type ModelReply,
  usageOf,
} from "@/core/model/model";
import { exceededBudget, type ModelBudget, type ModelSettings } from "@/core/model/model-settings";
import { nameOfModel } from "@/core/model/workspace-model";
import type { Reach } from "../egress/request";

const DEFAULT_LIMIT_SECONDS = 60;
const MAX_REQUESTS = 3;
/** These are paid for, so there are fewer. */
const MAX_MALFORMED = 2;
const PAUSE_MS = 500;
const NO_SCHEMAS = /response_format|json_schema/;

export interface ModelOptions {
  reach: Reach;
  budget: ModelBudget;
  /** Asked before each call; a sentence refuses it as over-budget. */
  admit?: () => Promise<string | null>;
  /** After each call; its failure does not fail the call. */
  onCall?: (call: ModelCall) => Promise<void>;
}

/** A model for one check: it keeps that check's calls, and remembers a failure that would repeat. */
export function openModel(settings: ModelSettings, options: ModelOptions): Model {
  const { reach, budget, admit, onCall } = options;
  const limitMs = 1000 * (settings.limitSeconds ?? DEFAULT_LIMIT_SECONDS);
  const calls: ModelCall[] = [];
  // One at a time, or questions asked together would all pass the same budget.
  const inTurn = pLimit(1);
  let lastingFailure: ModelFailure | undefined;
  let takesSchema = true;

  async function obstacle(): Promise<ModelFailure | undefined> {
    if (lastingFailure) return lastingFailure;
    const spent = exceededBudget(usageOf(calls), budget);
    if (spent) return { code: "over-budget", message: `This run's model budget of ${spent} is spent.` };
    try {
      const message = await admit?.();
      return message ? { code: "over-budget", message } : undefined;
    } catch {
      return { code: "error", message: "The model was not asked, because its budget could not be read." };
    }
  }

  async function send<Answer>(question: ModelQuestion<Answer>, call: ModelCall): Promise<ModelReply<Answer>> {
    const { sendQuestion } = await import("./send-question");
    const { signal } = question;
    let malformed = 0;
    for (let requests = 1; ; requests++) {
      const attempt = await sendQuestion(settings, question, { reach, limitMs, takesSchema });
      call.inputTokens += attempt.inputTokens;
      call.outputTokens += attempt.outputTokens;
      signal?.throwIfAborted();
      if (!attempt.setback) return { answer: attempt.answer };
      const { failure, retry, lasting } = attempt.setback;
      // Some local servers refuse a schema. Their models have it in the instructions as well.
      if (takesSchema && settings.provider === "openai-compatible" && NO_SCHEMAS.test(failure.message)) {
        takesSchema = false;
        continue;
      }
      if (failure.code === "malformed") malformed++;
      if (!retry || requests >= MAX_REQUESTS || malformed === MAX_MALFORMED) {
        if (lasting) lastingFailure = failure;
        return { failure };
      }
      if (failure.code !== "malformed") await sleep(retry.waitMs ?? PAUSE_MS * requests, null, { signal });
    }
  }

  async function ask<Answer>(question: ModelQuestion<Answer>): Promise<ModelReply<Answer>> {
    question.signal?.throwIfAborted();
    const failure = await obstacle();
    if (failure) return { failure };
    const startedAt = Date.now();
    const call: ModelCall = {
      purpose: question.purpose,
      inputTokens: 0,
      outputTokens: 0,
      cost: null,
      durationMs: 0,
      failure: "error",
    };
    try {
      const reply = await send(question, call);
      call.failure = reply.failure?.code ?? null;
      return reply;
    } finally {
      // An aborted call is recorded too, since it may have been paid for.
      const { prices } = settings;
      if (prices) call.cost = (call.inputTokens * prices.input + call.outputTokens * prices.output) / 1e6;
      call.durationMs = Date.now() - startedAt;
      calls.push(call);
      await Promise.resolve(call)
        .then(onCall)
        .catch(() => undefined);
    }
  }

  return {
    name: nameOfModel(settings),
    reviews: settings.reviews,
    calls,
    ask: (question) => inTurn(() => ask(question)),
  };
}
