import { after } from "./patch";

let transferred = false;

export function trackOffscreenCanvas(): void {
  after(HTMLCanvasElement.prototype, ["transferControlToOffscreen"], () => {
    transferred = true;
  });
}

export function drawsInWorker(): boolean {
  return transferred;
}

/** A worker keeps its own time. Engines that draw in one fall back to the page in browsers without this API. */
export function hideOffscreenCanvas(): void {
  Reflect.deleteProperty(window, "OffscreenCanvas");
  Reflect.deleteProperty(HTMLCanvasElement.prototype, "transferControlToOffscreen");
}
