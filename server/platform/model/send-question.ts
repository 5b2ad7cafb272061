import { generateText, Output } from "ai";
import { z } from "zod";
import type { ModelQuestion } from "@/core/model/model";
import type { ModelSettings } from "@/core/model/model-settings";
import type { Reach } from "../egress/request";
import { connectionSetback, httpSetback, quote, type Setback } from "./failures";
import { type Exchange, guardedFetch } from "./guarded-fetch";
import { languageModel } from "./providers";
import { readAnswer } from "./read-answer";

/** Answers are short, but a model's reasoning counts against this too. */
const MAX_OUTPUT_TOKENS = 4096;

// The SDK prints warnings on stdout, which `--json` owns.
globalThis.AI_SDK_LOG_WARNINGS = false;

const openAiRefusal = z.object({
  choices: z.array(z.object({ message: z.object({ refusal: z.string().min(1) }) })).min(1),
});

export type Attempt<Answer> = { inputTokens: number; outputTokens: number } & (
  | { answer: Answer; setback?: undefined }
  | { setback: Setback }
);

/** One request, with no retry. It never rejects. */
export async function sendQuestion<Answer>(
  settings: ModelSettings,
  question: ModelQuestion<Answer>,
  { reach, limitMs, takesSchema }: { reach: Reach; limitMs: number; takesSchema: boolean },
): Promise<Attempt<Answer>> {
  const exchange: Exchange = {};
  const deadline = AbortSignal.timeout(limitMs);
  try {
    const output = Output.object({ schema: question.schema });
    const result = await generateText({
      model: await languageModel(settings, guardedFetch(reach, limitMs, exchange)),
      system: await instructionsFor(settings, question.instructions, output),
      messages: [
        {
          role: "user",
          content: [
            ...question.pictures.map((image) => ({ type: "image" as const, image, mediaType: "image/jpeg" })),
            { type: "text", text: question.text },
          ],
        },
      ],
      // The text is read below, where a refusal can be told from bad JSON.
      output: {
        name: output.name,
        responseFormat: takesSchema ? output.responseFormat : Promise.resolve({ type: "text" }),
        parseCompleteOutput: async () => null,
        parsePartialOutput: async () => undefined,
        createElementStreamTransform: () => undefined,
      },
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      maxRetries: 0,
      abortSignal: AbortSignal.any(question.signal ? [deadline, question.signal] : [deadline]),
    });
    const tokens = {
      inputTokens: tokenCount(result.usage.inputTokens),
      outputTokens: tokenCount(result.usage.outputTokens),
    };
    const refusal = openAiRefusal.safeParse(result.response.body).data?.choices[0]?.message.refusal;
    if (refusal || result.finishReason === "content-filter") {
      const reason = quote(refusal ?? result.rawFinishReason ?? "", settings.key);
      const message = `The model refused to answer${reason ? `: ${reason}` : "."}`;
      return { ...tokens, setback: { failure: { code: "refused", message } } };
    }
    const { key } = settings;
    // A short key, as local servers take, could be any word of an honest answer.
    const text = key && key.length >= 16 ? result.text.replaceAll(key, "[key]") : result.text;
    const read = readAnswer(text, question.schema);
    if (read) return { ...tokens, ...read };
    const fault = result.finishReason === "length" ? "was cut off" : "is not in the form that was asked for";
    const message = `The model's answer ${fault}.`;
    return { ...tokens, setback: { failure: { code: "malformed", message }, retry: {} } };
  } catch (error) {
    const none = { inputTokens: 0, outputTokens: 0 };
    if (exchange.answer) return { ...none, setback: httpSetback(exchange.answer, settings.key) };
    if (!deadline.aborted)
      return { ...none, setback: connectionSetback(exchange.error ?? error, settings.key) };
    const message = `The model did not answer in ${limitMs / 1000} s.`;
    return { ...none, setback: { failure: { code: "timeout", message }, lasting: true } };
  }
}

/** A local server may only constrain the output, or ignore the schema, so its model is shown it too. */
async function instructionsFor(
  { provider }: ModelSettings,
  instructions: string,
  output: Pick<Output.Output, "responseFormat">,
): Promise<string> {
  const format = await output.responseFormat;
  if (provider !== "openai-compatible" || format?.type !== "json") return instructions;
  return `${instructions}\n\nAnswer with one JSON object that fits this schema:\n${JSON.stringify(format.schema)}`;
}

/** The server may be anyone's, and its figures go into budgets and integer columns. */
function tokenCount(reported: number | undefined): number {
  return Math.min(10_000_000, Math.max(0, Math.round(reported || 0)));
}
