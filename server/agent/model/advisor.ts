import type { ZodType } from "zod";
import type { VisionEvidence } from "@/core/evidence/evidence";
import { INSTRUCTIONS } from "@/core/guided/prompts";
import type { Model, ModelReply } from "@/core/model/model";
import type { ScreenText } from "@/core/screen/screen";
import { mapTexts, maskText } from "@/core/secrets/mask";
import type { Journal } from "../journal/journal";
import type { Tab, TabHost } from "../page/tab";
import { hideSecrets } from "../vision/hide-secrets";
import { readText } from "../vision/ocr";
import { type Picture, toSharp } from "../vision/picture";

const MAX_TEXT_LENGTH = 600;
const MAX_REVIEW_FRAMES = 5;

/** The one door between a run and its model. No secret goes out by it, and no failure comes in but as a note. */
export class Advisor {
  /** For the review, by their labels, with their secrets hidden. */
  readonly frames = new Map<string, Picture>();

  constructor(
    readonly model: Model,
    readonly evidence: VisionEvidence,
    private readonly host: TabHost,
    private readonly journal: Journal,
    private readonly signal?: AbortSignal,
  ) {}

  private get secrets(): string[] {
    return this.host.keeper.secrets;
  }

  /** The page's present picture, as a model may see it. */
  async view(picture: Picture, tab: Tab): Promise<Picture> {
    const { secrets } = this;
    if (secrets.length === 0) return picture;
    const screen = await tab.readScreen();
    // If its pixels cannot be read, a secret may be anywhere in the game.
    const read = await readText(picture, screen.surface).catch(() =>
      secrets.map((text): ScreenText => ({ text, box: null, source: "ocr" })),
    );
    return hideSecrets(picture, { ...screen, texts: [...screen.texts, ...read] }, secrets);
  }

  async keepForReview(label: string, picture: Picture, tab: Tab): Promise<void> {
    if (!this.model.reviews || (this.frames.size >= MAX_REVIEW_FRAMES && !this.frames.has(label))) return;
    this.frames.set(label, await this.view(picture, tab));
  }

  /** The pictures must come from `view` or `frames`. */
  async ask<Answer>(
    purpose: keyof typeof INSTRUCTIONS,
    message: object,
    pictures: Picture[],
    schema: ZodType<Answer>,
  ): Promise<ModelReply<Answer>> {
    const mask = (text: string): string => maskText(text, this.secrets).slice(0, MAX_TEXT_LENGTH);
    const reply = await this.host.deadline.aside(async () =>
      this.model.ask({
        purpose,
        instructions: INSTRUCTIONS[purpose],
        text: JSON.stringify(mapTexts(message, mask)),
        pictures: await Promise.all(
          pictures.map((picture) => toSharp(picture).jpeg({ quality: 80 }).toBuffer()),
        ),
        schema,
        signal: this.signal,
      }),
    );
    if (reply.failure) {
      this.noteFailure(reply.failure.message);
      return reply;
    }
    const isProse = /^(observation|plan|reason|summary|description)$/;
    return { answer: mapTexts(reply.answer, (text, field) => (isProse.test(field) ? mask(text) : text)) };
  }

  noteFailure(message: string): void {
    if (this.evidence.failures.includes(message)) return;
    this.evidence.failures.push(message);
    this.journal.decide("Go on without the model", message);
  }
}
