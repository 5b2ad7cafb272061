import { activity } from "./activity";
import type { Signs } from "./api";
import { after } from "./patch";

/** A game that draws on a timer may skip this many frames. */
const RECENT_FRAMES = 12;

let nowhereAt = Number.NEGATIVE_INFINITY;
let farthest = { heights: 0, frame: 0 };

function note({ canvas }: CanvasRenderingContext2D, x: unknown, y: unknown): void {
  const { frame } = activity;
  if (Number.isNaN(x) || Number.isNaN(y)) nowhereAt = frame;
  const heights = Math.abs(Number(y)) / canvas.height;
  if (!Number.isFinite(heights) || !canvas.isConnected) return;
  if (heights >= farthest.heights || frame - farthest.frame > RECENT_FRAMES) farthest = { heights, frame };
}

export function trackPositions(): void {
  const { prototype } = CanvasRenderingContext2D;
  after<CanvasRenderingContext2D>(prototype, ["fillRect", "rect", "arc", "translate"], (context, [x, y]) =>
    note(context, x, y),
  );
  after<CanvasRenderingContext2D>(prototype, ["drawImage"], (context, args) => {
    const at = args.length > 5 ? 5 : 1;
    note(context, args[at], args[at + 1]);
  });
}

export function positions(): Pick<Signs, "drawsNowhere" | "farthest"> {
  const isRecent = (frame: number): boolean => activity.frame - frame <= RECENT_FRAMES;
  return { drawsNowhere: isRecent(nowhereAt), farthest: isRecent(farthest.frame) ? farthest.heights : 0 };
}
