import { expect, test, vi } from "vitest";
import { readText } from "./ocr";
import { whitePicture } from "./picture";

const createWorker = vi.hoisted(() => vi.fn());
vi.mock("tesseract.js", () => ({ createWorker, OEM: {}, PSM: {} }));

test("an engine that failed to start is started again for the next picture", async () => {
  createWorker.mockRejectedValueOnce(new Error("Out of memory")).mockResolvedValue({
    setParameters() {},
    recognize: async () => ({ data: {} }),
    worker: { ref() {}, unref() {} },
  });
  const box = { x: 0, y: 0, width: 100, height: 100 };
  await expect(readText(whitePicture(box), box)).rejects.toThrow("Out of memory");
  expect(await readText(whitePicture(box), box)).toEqual([]);
});
