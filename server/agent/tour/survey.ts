import { concat, idle, slice } from "@/core/input/gesture";
import { findCues } from "@/core/screen/cues";
import { waysToRestart } from "@/core/tour/reading";
import { shapeOf } from "@/core/tour/tour-evidence";
import { firstMove, SETTLING_FRAMES } from "./ground";
import type { Tourist } from "./tourist";

/** Takes the way into play, and learns how play looks. */
export async function survey(tourist: Tourist): Promise<void> {
  const { ground, notes } = tourist;
  const { start, wayIn } = ground;
  // Each screen on the way is seen just before it is left.
  for (const [index, { gesture, frame }] of notes ? wayIn.entries() : []) {
    const [first] = gesture.aim?.inputs ?? gesture.inputs;
    const made = start.inputs.findLast((input) => input.frame < frame && input.type === first?.type);
    if (!made || made.frame < tourist.history.frames) continue;
    await tourist.goTo(slice(start, 0, made.frame));
    await notes?.see(
      index === 0 ? "First screen" : `Screen ${index + 1}`,
      tourist,
      wayIn[index - 1]?.gesture.label,
    );
  }
  await tourist.goTo(start);
  const shapes = (): string[] =>
    [...tourist.screen.texts, ...findCues(tourist.screen)].map(({ text }) => shapeOf(text));
  const atFirst = shapes();
  const restarts = waysToRestart(tourist.screen, ground.firstLines);
  const textures = tourist.screen.texts.filter(({ box }) => !box).map(({ text }) => shapeOf(text));
  ground.picture = await tourist.page.picture();
  for (const message of tourist.errors) ground.earlyErrors.add(shapeOf(message));
  await tourist.play(concat(firstMove(ground), idle(SETTLING_FRAMES)));
  await tourist.look();
  // A title's words may linger into the first look, and a quick game's end may have come by the second.
  for (const shape of [...textures, ...shapes().filter((each) => atFirst.includes(each))])
    ground.furniture.add(shape);
  for (const shape of shapes()) ground.shapes.add(shape);
  ground.level = tourist.reading.level;
  ground.restarts = restarts;
  ground.signs = tourist.signs;
  await notes?.see("Play", tourist, wayIn.at(-1)?.gesture.label);
  await tourist.look();
}
