import type { Evidence, Session } from "@/core/evidence/evidence";
import { type Gesture, performed, upTo } from "@/core/input/gesture";
import { namedControls, namesWheel } from "@/core/screen/vocabulary";
import type { Moment } from "./stand";

/** What a run that proved play on twins knows of the game. */
export interface Known {
  session: Session;
  /** The words of its first screen and its last. */
  lines: string[];
}

export function knownFrom(evidence: Evidence | null | undefined): Known | null {
  const { session, load } = evidence ?? {};
  if (session?.method !== "twin" || !session.search.proved) return null;
  return { session, lines: [...(load?.screen?.lines ?? []), ...(session.screen?.lines ?? [])] };
}

export function isNamed({ kind, input }: Gesture, lines: string[]): boolean {
  return kind === "wheel" ? lines.some(namesWheel) : lines.flatMap(namedControls).includes(input);
}

export function controlMoments({ session, lines }: Known): Moment[] {
  return session.controls.map(({ gesture, provedAfter }) => ({
    gesture,
    after: provedAfter,
    isNeeded: isNamed(gesture, lines),
  }));
}

/** Each step of the way in, from just before it was made. */
export function routeMoments({ session: { route } }: Known): Moment[] {
  let searchFrom = 0;
  return (route.moves ?? []).flatMap(({ gesture, frame }) => {
    const [first] = performed(gesture).inputs;
    const isIt = (input: object): boolean =>
      Object.entries(first ?? {}).every(
        ([name, value]) => name === "frame" || Reflect.get(input, name) === value,
      );
    const start = route.timeline.inputs.findLast(
      (input) => input.frame >= searchFrom && input.frame <= frame - performed(gesture).frames && isIt(input),
    );
    searchFrom = start ? start.frame + 1 : searchFrom;
    return start ? [{ gesture, after: upTo(route.timeline, start.frame), isNeeded: true }] : [];
  });
}

export function usesPointer({ gesture }: Moment): boolean {
  return gesture.kind !== "key" && gesture.kind !== "wheel";
}
