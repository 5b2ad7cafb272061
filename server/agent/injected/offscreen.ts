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

/**
 * An engine that finds no `OffscreenCanvas` draws on the page, where its text can be read and unseen
 * frames are skipped. A game that does not ask can still hand its canvas to a worker.
 */
export function hideOffscreenCanvas(): void {
  Reflect.deleteProperty(window, "OffscreenCanvas");
}
