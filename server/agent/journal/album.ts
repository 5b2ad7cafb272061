import sharp from "sharp";
import type { EvidenceWriter } from "../contract";
import { CHANNELS, type Picture, toSharp } from "../vision/picture";

const PREVIEW_WIDTH = 640;
const CLIP_WIDTH = 512;
const CLIP_FRAME_MS = 300;
/** The clip rests on its last frame, which is the one that matters. */
const CLIP_END_MS = 1500;

/** Stores a run's pictures in the background. A path is given out at once; `flush` makes it good. */
export class Album {
  private readonly paths = new WeakMap<Picture, string>();
  private work: Promise<unknown> = Promise.resolve();
  private failure: unknown;
  private count = 0;

  constructor(private readonly files: EvidenceWriter) {}

  private enqueue(job: () => Promise<unknown>): void {
    this.work = this.work.then(job).catch((error) => {
      this.failure ??= error;
    });
  }

  private write(path: string, encode: () => Promise<Uint8Array>): string {
    this.enqueue(async () => this.files.write(path, await encode()));
    return path;
  }

  save(picture: Picture): string {
    const path =
      this.paths.get(picture) ??
      this.write(`frames/${++this.count}.webp`, () =>
        toSharp(picture).webp({ quality: 72, effort: 0 }).toBuffer(),
      );
    this.paths.set(picture, path);
    return path;
  }

  /** For a picture that a later run will compare pixel by pixel. */
  saveExact(picture: Picture): string {
    const path = this.write(`frames/${++this.count}.webp`, () =>
      toSharp(picture).webp({ lossless: true, quality: 1, effort: 0 }).toBuffer(),
    );
    this.paths.set(picture, path);
    return path;
  }

  /** An animated WebP; null if there is nothing to show. */
  saveClip(pictures: Picture[]): string | null {
    if (pictures.length === 0) return null;
    return this.write("clip.webp", async () => {
      const frames = await Promise.all(
        pictures.map((picture) =>
          toSharp(picture)
            .resize(Math.min(CLIP_WIDTH, picture.width))
            .raw()
            .toBuffer({ resolveWithObject: true }),
        ),
      );
      const { width = 0, height = 0 } = frames[0]?.info ?? {};
      const delay = frames.map((_, index) => (index === frames.length - 1 ? CLIP_END_MS : CLIP_FRAME_MS));
      return sharp(Buffer.concat(frames.map(({ data }) => data)), {
        raw: { width, height: height * frames.length, pageHeight: height, channels: CHANNELS },
      })
        .webp({ quality: 65, effort: 0, delay })
        .toBuffer();
    });
  }

  preview(picture: Picture, deliver: (jpeg: Uint8Array) => void): void {
    this.enqueue(async () =>
      deliver(
        await toSharp(picture)
          .resize(Math.min(PREVIEW_WIDTH, picture.width))
          .jpeg({ quality: 65 })
          .toBuffer(),
      ),
    );
  }

  /** Waits for every write so far. Gives the first failure, if there was one. */
  async flush(): Promise<unknown> {
    await this.work;
    return this.failure;
  }
}
