import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createWorker, OEM, PSM, type Worker } from "tesseract.js";
import type { Box } from "@/core/geometry";
import type { ScreenText } from "@/core/screen";
import { type Picture, toSharp, wholePixels } from "./picture";

/** Pictures are scaled to this width: small pixel fonts grow, and the cost stays bounded. */
const READ_WIDTH = 900;
const MIN_CONFIDENCE = 45;
/** Game text is mostly the brightest or the darkest thing on the screen. One pass looks for each. */
const PASSES = [
  { threshold: 170, light: true },
  { threshold: 90, light: false },
];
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
  clearTimeout(idleTimer);
  readers++;
  engine ??= startEngine();
  const worker = (await engine) as NodeWorker;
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

/** Reads the lines of text in a part of a picture. */
export async function readText(picture: Picture, surface: Box): Promise<ScreenText[]> {
  const { x, y, width, height } = wholePixels(picture, surface);
  if (width < 40 || height < 20) return [];
  const scale = Math.min(READ_WIDTH / width, READ_WIDTH / height, 2);
  const texts: ScreenText[] = [];
  for (const { threshold, light } of PASSES) {
    const image = await toSharp(picture)
      .extract({ left: x, top: y, width, height })
      .resize(Math.round(width * scale))
      .threshold(threshold)
      .negate(light)
      .png({ compressionLevel: 1 })
      .toBuffer();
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
