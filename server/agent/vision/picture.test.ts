import { expect, test } from "vitest";
import { CHANNELS, isNewScene, whitePicture } from "./picture";

const BOX = { x: 0, y: 0, width: 300, height: 300 };

function band(top, height, grey) {
  const picture = whitePicture(BOX);
  picture.pixels.fill(grey, top * BOX.width * CHANNELS, (top + height) * BOX.width * CHANNELS);
  return picture;
}

test.each([
  ["another backdrop", true, band(0, 300, 0)],
  ["other things on the same backdrop", true, band(30, 30, 100)],
  ["the same things elsewhere", false, band(200, 30, 0)],
  ["a little more of them", false, band(30, 45, 0)],
])("%s: a new scene is %s", (_, isNew, after) => {
  expect(isNewScene(band(30, 30, 0), after, BOX)).toBe(isNew);
});

test("a lone sprite that changes colour is no new scene", () => {
  expect(isNewScene(band(30, 6, 0), band(30, 6, 100), BOX)).toBe(false);
});
