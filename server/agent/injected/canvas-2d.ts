import type { Box } from "@/core/screen/geometry";
import { noteDraw } from "./activity";
import { copyTexts, eraseTexts, forgetTexts, noteText, transformed } from "./canvas-text";
import { noteRead, skipsDraw } from "./draw-skipping";
import { after, patch, patchProperty } from "./patch";

type Context = CanvasRenderingContext2D;

/** Even on a scaled context, anything narrower than this cannot cover a game's canvas. */
const MIN_COVER = 100;

function covers(context: Context, box: Box | undefined): boolean {
  if (!box || box.width < MIN_COVER || context.globalAlpha < 1) return false;
  const { x, y, width, height } = transformed(context, box);
  return x <= 1 && y <= 1 && x + width >= context.canvas.width - 1 && y + height >= context.canvas.height - 1;
}

function isOpaque({ fillStyle }: Context): boolean {
  return typeof fillStyle !== "string" || fillStyle.startsWith("#");
}

/** Wraps draw calls. `inspect` gives the box that the call paints over, if it is a plain one. */
// biome-ignore lint/suspicious/noExplicitAny: each call has its own arguments
function onDraw(names: string[], inspect: (context: Context, args: any[]) => Box | undefined): void {
  for (const name of names) {
    patch(
      CanvasRenderingContext2D.prototype,
      name,
      (original) =>
        function (this: Context, ...args: unknown[]): void {
          noteDraw();
          const box = inspect(this, args);
          if (!(this.canvas.isConnected && skipsDraw(this.canvas, () => covers(this, box))))
            original.apply(this, args);
        },
    );
  }
}

function paintOver(context: Context, box: Box): Box {
  eraseTexts(context, box);
  return box;
}

export function trackCanvas2d(): void {
  onDraw(["fill", "stroke", "strokeRect", "putImageData"], () => undefined);
  onDraw(["fillText", "strokeText"], (context, [text, x, y]) => void noteText(context, text, x, y));
  onDraw(["clearRect"], (context, [x, y, width, height]) => paintOver(context, { x, y, width, height }));
  onDraw(["fillRect"], (context, [x, y, width, height]) => {
    const box = paintOver(context, { x, y, width, height });
    return width >= MIN_COVER && isOpaque(context) ? box : undefined;
  });
  onDraw(["drawImage"], (context, args) => {
    const [source] = args;
    const at = args.length > 5 ? 5 : 1;
    const box = paintOver(context, {
      x: args[at],
      y: args[at + 1],
      width: args[at + 2] ?? source?.width,
      height: args[at + 3] ?? source?.height,
    });
    if (source instanceof HTMLCanvasElement) {
      noteRead(source);
      copyTexts(source, context, box);
    }
    return box;
  });
  after<Context>(CanvasRenderingContext2D.prototype, ["getImageData"], ({ canvas }) => noteRead(canvas));
  patchProperty<HTMLCanvasElement, number>(HTMLCanvasElement.prototype, "width", { afterSet: forgetTexts });
}
