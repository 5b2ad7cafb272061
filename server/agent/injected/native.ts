import { nextTask } from "./next-task";

/** The browser's own functions, kept before the virtual clock or the game can replace them. */
export const native = {
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  createElement: document.createElement.bind(document),
  addEventListener: EventTarget.prototype.addEventListener,
  getContext: HTMLCanvasElement.prototype.getContext,
  drawImage: CanvasRenderingContext2D.prototype.drawImage,
  clearRect: CanvasRenderingContext2D.prototype.clearRect,
  getImageData: CanvasRenderingContext2D.prototype.getImageData,
  scrollTo: window.scrollTo.bind(window),
  Promise,
};

export function listen(target: EventTarget, types: string[], listener: (event: Event) => void): void {
  for (const type of types) native.addEventListener.call(target, type, listener, true);
}

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

export function onNavigation(listener: (event: NavigateEvent) => void): void {
  const { navigation } = window as { navigation?: EventTarget };
  if (navigation) listen(navigation, ["navigate"], (event) => listener(event as NavigateEvent));
}

export function realDelay(ms: number): Promise<void> {
  return new native.Promise((resolve) => native.setTimeout(resolve, ms));
}

let hasRendered = false;

/** Waits for the browser to render. A blocked page, or a frame out of view, never does: hence the timer. */
export function nextRealFrame(): Promise<void> {
  return new native.Promise((resolve) => {
    native.requestAnimationFrame(() => {
      hasRendered = true;
      void nextTask().then(resolve);
    });
    native.setTimeout(resolve, window === window.top && hasRendered ? 1000 : 150);
  });
}

export async function isRendering(): Promise<boolean> {
  if (!hasRendered) await nextRealFrame();
  return hasRendered || document.readyState === "complete";
}
