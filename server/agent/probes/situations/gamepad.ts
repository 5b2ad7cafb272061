import type { SituationResults } from "@/core/checks/situations";
import { idle } from "@/core/input/gesture";
import type { PadState } from "../../injected/api";
import type { GamePage } from "../../page/game-page";
import type { Run } from "../../run";
import { MIN_EFFECT_PIXELS } from "../../trial/prober";
import { difference, pixelsIn } from "../../vision/difference";
import type { Picture } from "../../vision/picture";
import { withPage } from "../in-play";
import { compareIn, seePlain, together } from "./compare";
import { controlMoments, type Known } from "./moments";
import type { Moment } from "./stand";

const NAMES_PAD = /\b(game ?pads?|controllers?|joypads?)\b/i;
const STAGE = idle(8);
const AT_REST: PadState = { buttons: [], stick: [0, 0] };
/** In the standard mapping: the four face buttons, the triggers and the cross, and the left stick each way. */
const PRESSES: PadState[] = [
  { buttons: [0, 15], stick: [1, 0] },
  { buttons: [1, 2, 3, 12], stick: [0, -1] },
  { buttons: [4, 5, 6, 7, 14], stick: [-1, 0] },
  { buttons: [13], stick: [0, 1] },
];

/** Null unplugs it, and undefined leaves it as it is. */
function stages(...states: (PadState | null | undefined)[]): (page: GamePage) => Promise<void> {
  return async (page) => {
    for (const state of states) {
      if (state !== undefined) await page.tab.callAll("setGamepad", state);
      await page.playInFull(STAGE);
    }
  };
}

/** The picture of a game that no press on the pad has changed. */
function unmovedByPad(run: Run, { after }: Moment): Promise<Picture | undefined> {
  return withPage(run, "virtual", async (page) => {
    const pictures = async (states: PadState[]): Promise<Picture[]> => {
      await page.load();
      await page.play(after);
      await stages(AT_REST)(page);
      const taken: Picture[] = [];
      for (const state of states) taken.push(await stages(state)(page).then(() => page.picture()));
      return taken;
    };
    const [pressed, resting] = [await pictures(PRESSES), await pictures(PRESSES.map(() => AT_REST))];
    const isSame = (picture: Picture, at: number): boolean =>
      pixelsIn(difference(picture, resting[at] as Picture)) < MIN_EFFECT_PIXELS;
    return pressed.every(isSame) ? pressed.at(-1) : undefined;
  });
}

export async function probeGamepad(run: Run, known: Known): Promise<SituationResults> {
  const [first] = controlMoments(known);
  const plains = await seePlain(run, first ? [first] : [], stages(undefined, undefined));
  const results = together(
    await compareIn(run, { name: "After a gamepad is unplugged", enter: stages(AT_REST, null) }, plains),
  );
  const plugged = await compareIn(
    run,
    { name: "With a gamepad plugged in", enter: stages(AT_REST, undefined) },
    plains,
  );
  const hasLost = plugged.faults.some(({ kind }) => kind === "lost");
  const asksForPad = known.lines.some((line) => NAMES_PAD.test(line));
  const unmoved = first && (hasLost || asksForPad) ? await unmovedByPad(run, first) : undefined;
  // A game may go over to the pad altogether, if the pad then works.
  results.faults.unshift(...plugged.faults.filter(({ kind }) => kind !== "lost" || unmoved));
  if (unmoved && asksForPad && results.faults.length === 0) {
    const pictures = [run.journal.album.save(unmoved)];
    const situation = "With a gamepad plugged in";
    results.faults.push({
      kind: "pad-unheard",
      situation,
      input: "",
      stopsPlay: false,
      errors: [],
      pictures,
    });
  }
  return { ...results, compared: results.compared + plugged.compared };
}
