import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Model, ModelFailure } from "@/core/model/model";

const COLOURS = ["red", "green", "blue", "yellow", "black", "white"] as const;
const SIDE = 128;

const FIXES: Record<ModelFailure["code"], string> = {
  timeout: "Try again, or choose a faster model. A local server may still be loading it.",
  "rate-limited": "Try again later, or raise the key's limits or credit with the provider.",
  refused: "Choose another model, or loosen the provider's content filter.",
  malformed: "Check the address, and choose a model that can answer in JSON.",
  unauthorised: "Check the key, and that it may use this model.",
  unreachable: "Check the address, and that this machine can reach it.",
  "over-budget": "Raise the budget, or wait for the next month.",
  error: "Check the model's name, that it takes pictures, and the address, which usually ends in /v1.",
};

/** Asks for the colours of a picture's halves. They are random, so a blind model rarely guesses them. */
export async function testModel(model: Model): Promise<{ ok: boolean; detail: string; fix?: string }> {
  const first = randomInt(COLOURS.length);
  const left = COLOURS[first] ?? "red";
  const right = COLOURS[(first + randomInt(1, COLOURS.length)) % COLOURS.length] ?? "blue";
  const reply = await model.ask({
    purpose: "test",
    instructions: "You describe pictures.",
    text: "Name the colour of the picture's left half, and of its right half.",
    pictures: [await halves(left, right)],
    schema: z.object({ left: z.enum(COLOURS), right: z.enum(COLOURS) }),
  });
  if (reply.failure) return { ok: false, detail: reply.failure.message, fix: FIXES[reply.failure.code] };
  const { answer } = reply;
  if (answer.left === left && answer.right === right)
    return { ok: true, detail: `${model.name} answered, and can see pictures.` };
  return {
    ok: false,
    detail: `${model.name} answered, but called a ${left} and ${right} picture ${answer.left} and ${answer.right}.`,
    fix: "Choose a model that takes pictures.",
  };
}

async function halves(left: string, right: string): Promise<Uint8Array> {
  const { default: sharp } = await import("sharp");
  return sharp({ create: { width: SIDE, height: SIDE, channels: 3, background: left } })
    .extend({ right: SIDE, background: right })
    .jpeg()
    .toBuffer();
}
