import type { Timeline } from "@/core/input/gesture";
import type { ElementCommand } from "../injected/api";
import type { GamePage } from "../page/game-page";

/** All that a step can do to a page. A list of these takes a twin the same way without looking. */
export type PageAction =
  | { type: "play"; timeline: Timeline }
  | { type: "type"; text: string }
  | { type: "goto"; url: string }
  | { type: "command"; frame: number; id?: number; path: number[]; command: ElementCommand };

/** False if the action's element has gone. With `watched`, every frame is drawn, as a picture may follow. */
export async function perform(page: GamePage, action: PageAction, watched: boolean): Promise<boolean> {
  const { tab } = page;
  if (action.type === "command") {
    const frame = (await tab.answer(tab.frames.all()))[action.frame];
    const { id, path, command } = action;
    return Boolean(frame && (await tab.answer(tab.frames.call(frame, "command", { id, path }, command))));
  }
  if (action.type === "goto") {
    await tab.answer(tab.page.goto(action.url, tab.host.hangMs), 2 * tab.host.hangMs);
    return true;
  }
  if (action.type === "type" || action.timeline.inputs.length > 0) await tab.callAll("setTakingSteps", true);
  if (action.type === "type") await tab.answer(tab.page.input.type(action.text));
  else await (watched ? page.playInFull(action.timeline) : page.play(action.timeline));
  return true;
}
