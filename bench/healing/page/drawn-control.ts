import { type Box, contains } from "@/core/screen/geometry";
import type { PageSetup } from "../change";
import { onPress, swallowPresses } from "./presses";
import { leadElsewhere } from "./screens";
import { tell } from "./tell";
import { reworded } from "./words";

type Context = CanvasRenderingContext2D;

function redrawTexts(rewrite: (text: string) => string): void {
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, measureText } = context;
  context.fillText = function (this: Context, text: string, ...rest: [number, number]): void {
    fillText.call(this, rewrite(String(text)), ...rest);
  };
  context.measureText = function (this: Context, text: string): TextMetrics {
    return measureText.call(this, rewrite(String(text)));
  };
}

/** Changes a button that the game draws, from its first frame. Gives what is left to do once the page has loaded. */
export function changeDrawn({ control, change }: PageSetup, box: Box): () => void {
  const { fate, decoy, shift, slow } = change;
  const words = { ...change.words, ...(decoy && { [control.text]: decoy.text }) };
  let showsAt = slow?.what === "control" ? Number.POSITIVE_INFINITY : 0;
  const isAbsent = (): boolean => fate === "removed" || performance.now() < showsAt;
  const isInside = ({ target, offsetX, offsetY }: MouseEvent): boolean => {
    if (!(target instanceof HTMLCanvasElement)) return false;
    const scale = target.width / target.clientWidth;
    return contains(box, { x: offsetX * scale, y: offsetY * scale });
  };

  redrawTexts((text) => (text === control.text && isAbsent() ? "" : reworded(text, words)));
  if (decoy) swallowPresses(isInside, () => leadElsewhere(decoy));
  swallowPresses((event) => isInside(event) && (fate === "dead" || isAbsent()));
  onPress(isInside, (x, y) => tell({ what: "target", x, y }));
  return () => {
    if (slow?.what === "control") showsAt = performance.now() + slow.ms;
    const canvas = document.querySelector<HTMLElement>(control.selector);
    if (shift && canvas) canvas.style.margin = `${shift[1]}px 0 0 ${shift[0]}px`;
  };
}
