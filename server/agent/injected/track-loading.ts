import { listen, native, onNavigation } from "./native";
import { after, patch, patchProperty } from "./patch";
import { expectRealFrame, expectTask, hold, holdFor, holdForNavigation, holdUntil } from "./pending";

function trackPromises(): void {
  const network = (_: unknown, __: unknown, promise: unknown): void => holdFor("network", promise);
  const work = (_: unknown, __: unknown, promise: unknown): void => holdFor("work", promise);
  after(window, ["fetch"], network);
  after(Response.prototype, ["arrayBuffer", "blob", "bytes", "json", "text"], network);
  after(ReadableStreamDefaultReader.prototype, ["read"], network);
  after(FontFace.prototype, ["load"], network);
  after(Object.getPrototypeOf(document.fonts), ["load"], network);
  after(HTMLImageElement.prototype, ["decode"], network);
  after(window, ["createImageBitmap"], work);
  after(Blob.prototype, ["arrayBuffer", "text"], work);
  after(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], work);
  after(BaseAudioContext.prototype, ["decodeAudioData"], work);
  after(OfflineAudioContext.prototype, ["startRendering"], work);
  // These exist in secure contexts only.
  after(window.Worklet?.prototype, ["addModule"], work);
  after(window.SubtleCrypto?.prototype, ["decrypt", "digest", "importKey"], work);
  after(window.CacheStorage?.prototype, ["open", "match", "keys"], work);
  after(window.Cache?.prototype, ["match", "put"], work);
}

function trackRequests(): void {
  after<XMLHttpRequest>(XMLHttpRequest.prototype, ["send"], (request) => {
    if (request.readyState !== request.DONE) {
      holdUntil("network", request, ["loadend"], () => request.readyState === request.UNSENT);
    }
  });
  after<FileReader>(FileReader.prototype, ["readAsArrayBuffer", "readAsDataURL", "readAsText"], (reader) =>
    holdUntil("work", reader, ["loadend"]),
  );
  after<unknown, IDBRequest>(IDBFactory.prototype, ["open", "deleteDatabase"], (_, __, request) =>
    holdUntil("work", request, ["success", "error", "blocked"]),
  );
  after<unknown, IDBTransaction>(IDBDatabase.prototype, ["transaction"], (_, __, transaction) =>
    holdUntil("work", transaction, ["complete", "abort"]),
  );
}

function trackImage(image: HTMLImageElement): void {
  if (image.loading === "lazy" || !image.getAttribute("src")) return;
  // `complete` turns true a task before `load` fires, so it counts only once it has stayed true.
  let polls = 0;
  holdUntil("network", image, ["load", "error"], () => image.complete && ++polls > 3);
}

function trackMedia(media: HTMLMediaElement): void {
  let quietPolls = 0;
  holdUntil("network", media, ["canplaythrough", "error"], () => {
    quietPolls = media.networkState === media.NETWORK_LOADING ? 0 : quietPolls + 1;
    const decoding =
      media.networkState === media.NETWORK_IDLE && media.preload === "auto" && media.readyState < 4;
    return quietPolls > (decoding ? 60 : 2);
  });
}

function trackElement(element: Node): void {
  if (element instanceof HTMLImageElement) {
    if (!element.complete) trackImage(element);
  } else if (element instanceof HTMLMediaElement) {
    if (element.readyState < element.HAVE_ENOUGH_DATA) trackMedia(element);
  } else if (
    document.readyState !== "loading" &&
    ((element instanceof HTMLScriptElement && element.src && /^$|script|module/.test(element.type)) ||
      (element instanceof HTMLLinkElement && element.rel === "stylesheet") ||
      (element instanceof HTMLIFrameElement && element.src && element.loading !== "lazy"))
  ) {
    holdUntil("network", element, ["load", "error"], () => !element.isConnected);
  }
}

function trackElements(): void {
  patchProperty(HTMLImageElement.prototype, "src", { afterSet: trackImage });
  patchProperty(HTMLMediaElement.prototype, "src", { afterSet: trackMedia });
  after(HTMLMediaElement.prototype, ["load"], trackMedia);
  after<Element>(Element.prototype, ["setAttribute"], (element, [name]) => {
    if (name !== "src") return;
    if (element instanceof HTMLImageElement) trackImage(element);
    else if (element instanceof HTMLMediaElement) trackMedia(element);
  });
  window.Audio = new Proxy(Audio, {
    construct(target, args, newTarget): HTMLAudioElement {
      const audio: HTMLAudioElement = Reflect.construct(target, args, newTarget);
      if (args[0]) trackMedia(audio);
      return audio;
    },
  });
  new MutationObserver((records) => {
    for (const record of records) record.addedNodes.forEach(trackElement);
  }).observe(document, { childList: true, subtree: true });
  listen(document.fonts, ["loading"], () => hold("network", () => document.fonts.status === "loaded"));
}

/** Makes virtual time wait for everything that the browser finishes on the real clock. */
export function trackLoading(): void {
  hold("network", () => document.readyState === "complete");
  trackPromises();
  trackRequests();
  trackElements();
  onNavigation(({ destination, defaultPrevented, downloadRequest }) => {
    if (!destination.sameDocument && !defaultPrevented && downloadRequest === null) holdForNavigation();
  });
  after(MessagePort.prototype, ["postMessage"], expectTask);
  after(window, ["postMessage"], expectTask);
  after(ResizeObserver.prototype, ["observe"], expectRealFrame);
  after(IntersectionObserver.prototype, ["observe"], expectRealFrame);
  // Going full screen resizes the window whenever the system gets round to it.
  for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"]) {
    patch(Element.prototype, name, () => (): Promise<void> => native.Promise.resolve());
  }
}
