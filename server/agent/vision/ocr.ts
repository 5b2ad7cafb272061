import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { createWorker, OEM, PSM, type Worker } from "tesseract.js";
import type { Box } from "@/core/screen/geometry";
import type { ScreenText } from "@/core/screen/screen";
import { type Picture, toSharp, wholePixels } from "./picture";

/** Pictures are scaled to this size: small fonts grow, and the cost stays bounded. */
const READ_SIDE = 1280;
const MAX_SCALE = 2;
const MIN_CONFIDENCE = 45;
/** The background is the median of a copy this much smaller, over this many pixels a side. */
const BACKGROUND = { shrink: 6, window: 7 };
/** Text stands out from what is around it by this much, lighter in one pass and darker in the other. */
const CONTRAST = 45;
/** The engine holds over 100 MB, so it is let go when no run has needed it for a while. */
const IDLE_MS = 60_000;

let engine: Promise<Worker> | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let readers = 0;

type NodeWorker = Worker & { worker: { ref(): void; unref(): void } };

async function startEngine(): Promise<Worker> {
  const languageData = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng/package.json"));
  const worker = await createWorker("eng", OEM.LSTM_ONLY, {
    langPath: join(languageData, "4.0.0_best_int"),
    cacheMethod: "none",
    // Without a handler, a failed job is also thrown from an event listener and ends the process.
    errorHandler: () => undefined,
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SPARSE_TEXT,
    user_defined_dpi: "150",
    tessedit_do_invert: "0",
    debug_file: "/dev/null",
  });
  return worker;
}

async function withEngine<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
  // One start that fails must not leave a long-lived process unable to read.
  engine ??= startEngine().catch((error) => {
    engine = undefined;
    throw error;
  });
  const worker = (await engine) as NodeWorker;
  clearTimeout(idleTimer);
  readers++;
  worker.worker.ref();
  try {
    return await work(worker);
  } finally {
    if (--readers === 0) {
      worker.worker.unref();
      idleTimer = setTimeout(() => {
        engine = undefined;
        void worker.terminate();
      }, IDLE_MS).unref();
    }
  }
}

/** Two black-on-white images: what is lighter than its surroundings, and what is darker. */
async function inkImages(picture: Picture, box: Box, scale: number): Promise<Buffer[]> {
  const [width, height] = [Math.round(box.width * scale), Math.round(box.height * scale)];
  const raw = { width, height, channels: 1 as const };
  const grey = await toSharp(picture)
    .extract({ left: box.x, top: box.y, width: box.width, height: box.height })
    .resize(width, height, { fit: "fill" })
    .greyscale()
    .raw()
    .toBuffer();
  const smallSide = (side: number): number =>
    Math.max(BACKGROUND.window, Math.round(side / BACKGROUND.shrink));
  const nearest = { kernel: "nearest", fit: "fill" } as const;
  // sharp applies its operations in an order of its own, so each step is a pipeline.
  const small = await sharp(grey, { raw })
    .resize(smallSide(width), smallSide(height), nearest)
    .png()
    .toBuffer();
  const smooth = await sharp(small).median(BACKGROUND.window).png().toBuffer();
  const background = await sharp(smooth).resize(width, height, nearest).greyscale().raw().toBuffer();
  return Promise.all(
    [1, -1].map((sign) => {
      const ink = grey.map((value, at) => (sign * (value - (background[at] as number)) > CONTRAST ? 0 : 255));
      return sharp(ink, { raw }).toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer();
    }),
  );
}

/** Reads the lines of text in a part of a picture. */
export async function readText(picture: Picture, surface: Box): Promise<ScreenText[]> {
  const part = wholePixels(picture, surface);
  const { x, y, width, height } = part;
  if (width < 40 || height < 20) return [];
  const scale = Math.min(READ_SIDE / Math.max(width, height), MAX_SCALE);
  const texts: ScreenText[] = [];
  for (const image of await inkImages(picture, part, scale)) {
    const { data } = await withEngine((worker) => worker.recognize(image, {}, { blocks: true, text: false }));
    for (const line of (data.blocks ?? [])
      .flatMap((block) => block.paragraphs)
      .flatMap(({ lines }) => lines)) {
      const text = line.text.trim();
      if (
        line.confidence < MIN_CONFIDENCE ||
        !/\p{L}{2}/u.test(text) ||
        texts.some((known) => known.text === text)
      )
        continue;
      const { x0, y0, x1, y1 } = line.bbox;
      const box = {
        x: x + x0 / scale,
        y: y + y0 / scale,
        width: (x1 - x0) / scale,
        height: (y1 - y0) / scale,
      };
      texts.push({ text, box, source: "ocr" });
    }
  }
  return texts;
}
