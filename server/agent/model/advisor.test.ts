import { expect, test, vi } from "vitest";
import { readText } from "../vision/ocr";
import { CHANNELS } from "../vision/picture";
import { Advisor } from "./advisor";

vi.mock("../vision/ocr");

test("a game whose pixels cannot be read for secrets is not shown to the model", async () => {
  const surface = { x: 0, y: 0, width: 100, height: 60 };
  const picture = { width: 100, height: 60, pixels: Buffer.alloc(100 * 60 * CHANNELS, 7) };
  const tab: any = { readScreen: async () => ({ surface, texts: [], targets: [] }) };
  const [host, journal]: any[] = [{ keeper: { secrets: ["open sesame"] } }, {}];
  const advisor = new Advisor({} as any, {} as any, host, journal);
  const middle = async () => (await advisor.view(picture, tab)).pixels[(30 * 100 + 50) * CHANNELS];

  vi.mocked(readText).mockResolvedValue([]);
  expect(await middle()).toBe(7);
  vi.mocked(readText).mockRejectedValue(new Error("The engine did not start."));
  expect(await middle()).toBe(128);
});
