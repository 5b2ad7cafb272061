import type { Point, Size } from "../screen/geometry";

/** Gemini, Qwen2-VL, and Qwen from 3 on, are trained to place things on this grid, whatever a picture's size. */
const THOUSANDTHS = { size: { width: 1000, height: 1000 }, models: /gemini|qwen-?(2-?vl|[3-9])/i };

/** The width and height in which a model is told of points, and names them. */
export function gridOf(modelName: string, frame: Size): Size {
  return THOUSANDTHS.models.test(modelName) ? THOUSANDTHS.size : frame;
}

export function rescaled({ x, y }: Point, from: Size, to: Size): Point {
  return { x: Math.round((x * to.width) / from.width), y: Math.round((y * to.height) / from.height) };
}
