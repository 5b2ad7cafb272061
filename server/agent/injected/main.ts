import { activity, keepsDrawing, loopState, readRealFrame, trackActivity, watchRealLoop } from "./activity";
import { adBreaks, giveMraid, standIn } from "./ad-stand-ins";
import { hideBrowserFeedback } from "./animations";
import { PAGE_API, type PageApi, type PageSettings, type Pulse } from "./api";
import { virtualiseAudio } from "./audio";
import { isLeftSilent, setAway } from "./away";
import { trackCanvas2d } from "./canvas-2d";
import { canvasHasChanged, lookForInk } from "./canvas-pixels";
import { installClock, setRefreshRate } from "./clock";
import { lackedCodecs, trackCodecs } from "./codecs";
import { containPage, dialogs, exits, forgetStorage, guardUnload, setTakingSteps } from "./containment";
import { queryAll, trackShadowRoots } from "./dom";
import { actOutDragging } from "./drag-and-drop";
import { trackDrawStream } from "./draw-stream";
import { evaluate } from "./evaluate";
import { setGamepad } from "./gamepad";
import { hearing, trackHearing } from "./hearing";
import { forgetScroll, keyScrolling, watchKeyScrolling } from "./key-scrolling";
import { lackedApis, trackLackedApis } from "./lacked-apis";
import { trackListeners } from "./listeners";
import { countLoops, dropLoops, trackLoops } from "./loops";
import { isRendering, native, nextRealFrame } from "./native";
import { drawsInWorker, hideOffscreenCanvas, trackOffscreenCanvas } from "./offscreen";
import { abandonPending } from "./pending";
import { refusePlainSockets } from "./plain-sockets";
import { positions, trackPositions } from "./positions";
import { canvasFit, clickAsIfInCorner, countKeys, keysHeard } from "./probes";
import { limitConsole } from "./quiet-console";
import { seedRandomness } from "./random";
import { linkedOrigins, locate, readScreen } from "./read-screen";
import { isSilenced, watchSound } from "./silence";
import { command } from "./snapshot/commands";
import { takeSnapshot } from "./snapshot/take-snapshot";
import { containSockets, muteSockets } from "./sockets";
import { advance, finish, measureFrames } from "./stepper";
import { denyStorage } from "./storage/deny";
import { restoreStorage } from "./storage/restore";
import { storageUse, watchStorage } from "./storage/watch";
import { trackLoading } from "./track-loading";
import { trackWebgl, turnOffAntialiasing, webglState } from "./webgl";
import { virtualiseWorkers } from "./workers";
import { openWrites, trackWrites } from "./writes";

/** How often, at most, a canvas that is still blank is read on the real clock. */
const INK_CHECK_MS = 500;

function pulse(): Pulse {
  const { lacksWebgl, ...webgl } = webglState();
  return {
    ...loopState(),
    keepsDrawing: keepsDrawing(),
    drawsInWorker: drawsInWorker(),
    inked: lookForInk(),
    canvasHasChanged: canvasHasChanged(),
    ...webgl,
    lacks: [...(lacksWebgl ? ["WebGL"] : []), ...lackedCodecs, ...lackedApis],
    dialogs,
    exits,
    heapBytes: (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0,
    silenced: isSilenced(),
    adBreaks: adBreaks(),
    ...openWrites(),
    ...hearing(),
  };
}

function watchRealClock(): void {
  let lastCheck = native.now();
  let lastDrawn = 0;
  watchRealLoop(() => {
    const drew = activity.drawn.count > lastDrawn;
    lastDrawn = activity.drawn.count;
    if (!drew || native.now() - lastCheck < INK_CHECK_MS) return;
    lookForInk();
    lastCheck = native.now();
  });
}

/** Runs in every frame of the page, before any of the game's code. */
export function install(settings: PageSettings): void {
  if (PAGE_API in window) return;
  const virtual = settings.clock === "virtual";
  seedRandomness(settings);
  trackShadowRoots();
  trackActivity();
  trackListeners();
  trackHearing();
  trackCanvas2d();
  trackWebgl();
  trackOffscreenCanvas();
  trackCodecs();
  trackLackedApis();
  containPage(settings.deniesPointerLock ?? false);
  restoreStorage(settings.saved);
  watchStorage(settings.watchesStorage ?? false);
  if (settings.deniesStorage) denyStorage();
  limitConsole();
  countKeys();
  guardUnload();
  watchKeyScrolling();
  actOutDragging();
  hideBrowserFeedback();
  if (virtual) {
    installClock(settings.epochMs);
    trackLoading();
    virtualiseWorkers(settings);
    virtualiseAudio();
    turnOffAntialiasing();
    trackDrawStream();
    if (settings.drawsInWorker) hideOffscreenCanvas();
  } else watchRealClock();
  if (virtual) trackLoops();
  trackPositions();
  watchSound();
  trackWrites();
  containSockets(settings);
  if (settings.refusesPlainSockets) refusePlainSockets(settings.refusesPlainSockets);
  if (settings.hasMraid) giveMraid();

  const api: PageApi = {
    advance: virtual ? advance : async (frames, { look }) => finish(frames, look),
    abandonPending,
    measureFrames: (durationMs) => measureFrames(durationMs, virtual),
    pulse(): Pulse {
      if (!virtual) readRealFrame();
      return pulse();
    },
    isRendering,
    renderOnce: nextRealFrame,
    setAway,
    isLeftSilent,
    setGamepad,
    readScreen,
    locate,
    linkedOrigins,
    showsHand: () => queryAll("canvas:hover").some((canvas) => getComputedStyle(canvas).cursor === "pointer"),
    scrollTo({ x, y }): void {
      forgetScroll();
      native.scrollTo(x, y);
    },
    forgetStorage,
    takeSnapshot,
    command,
    setTakingSteps,
    muteSockets,
    storageUse,
    standIn,
    setRefreshRate,
    keysHeard,
    clickAsIfInCorner,
    canvasFit,
    signs: () => ({ loops: countLoops(), ...positions(), ...keyScrolling() }),
    dropLoops,
    evaluate,
  };
  Object.defineProperty(window, PAGE_API, { value: api });
}
