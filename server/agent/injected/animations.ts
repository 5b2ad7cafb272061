import { frameLengthMs } from "./clock";
import { liveShadowRoots } from "./dom";
import { listen } from "./native";
import { expectRealFrame } from "./pending";

const adopted = new WeakSet<Animation>();
/** Endings that nobody listens for need no real frame, which would cost far more than a virtual one. */
let endingsMatter = false;

export function noteListener(type: string): void {
  if (/(animation|transition)end|^finish$/i.test(type)) endingsMatter = true;
}

export function runningAnimations(): Animation[] {
  return [document, ...liveShadowRoots()]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === "running");
}

/** Moves CSS animations and transitions on by one frame. The agent has stopped their own timeline. */
export function stepAnimations(): void {
  for (const animation of runningAnimations()) {
    if (!adopted.has(animation)) {
      adopted.add(animation);
      // One that began before the timeline was stopped has some real time in it.
      if (animation instanceof CSSAnimation || animation instanceof CSSTransition) animation.currentTime = 0;
    }
    const time = Number(animation.currentTime) + frameLengthMs() * animation.playbackRate;
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (time < end && time >= 0) {
      animation.currentTime = time;
      continue;
    }
    const target = (animation.effect as KeyframeEffect | null)?.target as HTMLElement | null | undefined;
    animation.finish();
    if (endingsMatter || animation.onfinish || target?.onanimationend || target?.ontransitionend)
      expectRealFrame();
  }
}

/** The caret, the selection and the focus ring are the browser's answers to input, not the game's. */
export function hideBrowserFeedback(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    "*{caret-color:transparent!important;scroll-behavior:auto!important}" +
      ":focus-visible{outline:none!important}::selection{background:transparent!important}",
  );
  listen(document, ["DOMContentLoaded"], () => document.adoptedStyleSheets.push(sheet));
}
