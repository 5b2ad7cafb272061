import type { SdkName } from "@/core/network/ad-sdks";
import { SDK_EVENT_PREFIX } from "./api";

// Each follows its SDK's documented calls. They use the page's own timers, so twins see the same ad.

type Callback = ((...args: unknown[]) => void) | undefined;
type Callbacks = Partial<Record<string, Callback>>;

const AD_MS = 1000;
/** YouTube pauses a game whenever it likes. */
const PAUSE_EVERY_MS = 9000;

const tell = console.debug.bind(console);
let breaks = 0;

export function adBreaks(): number {
  return breaks;
}

function note(name: string): void {
  tell(SDK_EVENT_PREFIX + name);
}

function adBreak(onStart?: Callback): Promise<void> {
  breaks++;
  note("adStarted");
  return new Promise((resolve) => {
    setTimeout(() => onStart?.());
    setTimeout(() => {
      note("adFinished");
      resolve();
    }, AD_MS);
  });
}

/** Any method that is not given is noted as an event, and succeeds. */
function lenient<Known extends object>(known: Known): Known {
  const other = (name: string) => (): Promise<void> => Promise.resolve(note(name));
  return new Proxy(known, {
    get: (target, name) =>
      name in target || typeof name !== "string" || name === "then" ? Reflect.get(target, name) : other(name),
  });
}

function deviceType(): "mobile" | "desktop" {
  return /Mobi/.test(navigator.userAgent) ? "mobile" : "desktop";
}

function poki(): object {
  const PokiSDK = lenient({
    commercialBreak: adBreak,
    rewardedBreak: (given?: Callback | Callbacks) =>
      adBreak(typeof given === "function" ? given : given?.onStart).then(() => true),
    isAdBlocked: () => false,
    getURLParam: () => "",
    getLanguage: () => navigator.language.slice(0, 2),
    shareableURL: async () => location.href,
    getUser: async () => null,
    getDeviceInfo: () => ({ category: deviceType() }),
  });
  return { PokiSDK };
}

/** Version 2 answers by a callback or a promise, where version 3 has a plain value. */
function crazygames(version: 2 | 3): object {
  const data = new Map<string, string>();
  const answer =
    <T>(value: T) =>
    async (done?: Callback): Promise<T> => {
      done?.(null, value);
      return value;
    };
  const link = (params: Record<string, string> = {}): string =>
    `https://www.crazygames.com/game/game?${new URLSearchParams(params)}`;
  const inviteLink =
    version === 2 ? (params?: Record<string, string>, done?: Callback) => answer(link(params))(done) : link;
  const systemInfo = {
    countryCode: "US",
    locale: navigator.language,
    device: { type: deviceType() },
    os: { name: deviceType() === "mobile" ? "Android" : "Linux", version: "" },
    browser: { name: "Chrome", version: "" },
    applicationType: "web",
  };
  const SDK = lenient({
    isQaTool: false,
    environment: "crazygames",
    getEnvironment: answer("crazygames"),
    ad: lenient({
      requestAd: (_: string, { adStarted, adFinished }: Callbacks = {}) =>
        adBreak(adStarted).then(() => adFinished?.()),
      hasAdblock: answer(false),
      isAdPlaying: false,
    }),
    game: lenient({
      settings: { disableChat: false, muteAudio: false },
      isInstantMultiplayer: false,
      isInstantJoin: false,
      inviteParams: null,
      id: "game",
      link: link(),
      inviteLink,
      showInviteButton: inviteLink,
      getInviteParam: version === 2 ? (_: string, done?: Callback) => answer(null)(done) : () => null,
    }),
    banner: lenient({ activeBannersCount: 0 }),
    analytics: lenient({}),
    user: lenient({
      isUserAccountAvailable: version === 2 ? answer(false) : false,
      getUser: answer(null),
      systemInfo,
      getSystemInfo: answer(systemInfo),
    }),
    data: lenient({
      getItem: (key: string) => data.get(key) ?? null,
      setItem: (key: string, value: unknown) => void data.set(key, String(value)),
      removeItem: (key: string) => void data.delete(key),
      clear: () => data.clear(),
    }),
  });
  return { CrazyGames: { SDK } };
}

function youtube(): object {
  let saved = "";
  const listeners = { pause: new Set<Callback>(), resume: new Set<Callback>(), audio: new Set<Callback>() };
  const on = (kind: keyof typeof listeners) => (callback: Callback) => {
    listeners[kind].add(callback);
    return () => listeners[kind].delete(callback);
  };
  const fire = (kind: keyof typeof listeners) => (): void => {
    for (const callback of listeners[kind]) callback?.();
  };
  const AdResult = { UNKNOWN: 0, SHOWED: 1, REJECTED: 2 };
  const ytgame = {
    IN_PLAYABLES_ENV: true,
    SDK_VERSION: "1",
    game: lenient({
      gameReady(): void {
        note("gameReady");
        setInterval(() => adBreak(fire("pause")).then(fire("resume")), PAUSE_EVERY_MS);
      },
      loadData: async () => saved,
      async saveData(text: string): Promise<void> {
        saved = text;
      },
    }),
    system: lenient({
      isAudioEnabled: () => true,
      getLanguage: async () => navigator.language,
      onAudioEnabledChange: on("audio"),
      onPause: on("pause"),
      onResume: on("resume"),
    }),
    ads: lenient({
      AdResult,
      requestAd: () => adBreak().then(() => AdResult.SHOWED),
      requestInterstitialAd: () => adBreak(),
      requestRewardedAd: () => adBreak().then(() => true),
    }),
    engagement: lenient({}),
    health: lenient({}),
  };
  return { ytgame };
}

function gamedistribution(): object {
  const options = (): Callbacks => (window as { GD_OPTIONS?: Callbacks }).GD_OPTIONS ?? {};
  const send = (name: string): void => options().onEvent?.({ name });
  setTimeout(() => {
    send("SDK_READY");
    options().onInit?.("Everything is ready.");
  });
  const showAd = async (type?: string): Promise<void> => {
    // A banner beside the game, which goes on.
    if (type === "display") return;
    await adBreak(() => {
      options().pauseGame?.();
      send("SDK_GAME_PAUSE");
    });
    if (type === "rewarded") send("SDK_REWARDED_WATCH_COMPLETE");
    options().resumeGame?.();
    send("SDK_GAME_START");
  };
  const AdType = {
    Rewarded: "rewarded",
    Interstitial: "interstitial",
    Preroll: "interstitial",
    Midroll: "interstitial",
    Display: "display",
  };
  const gdsdk = lenient({ showAd, showBanner: () => showAd(), AdType });
  return { gdsdk, gdApi: gdsdk };
}

/** The Ad Placement API: `adBreak` and `adConfig` both push their options onto this list. */
function google(): object {
  let hadPreroll = false;
  const push = ({ onReady, beforeAd, afterAd, adBreakDone, type, name }: Callbacks = {}): void => {
    setTimeout(() => onReady?.());
    if (!type) return;
    const [isReward, isPreroll] = [String(type) === "reward", String(type) === "preroll"];
    const placement = { breakType: type, breakName: name, breakFormat: isReward ? "reward" : "interstitial" };
    const done = (breakStatus: string): void => adBreakDone?.({ ...placement, breakStatus });
    if (isReward) setTimeout(() => done("noAdPreloaded"));
    else if (isPreroll && hadPreroll) setTimeout(() => done("invalid"));
    else void adBreak(beforeAd).then(() => [afterAd?.(), done("viewed")]);
    hadPreroll ||= isPreroll;
  };
  const { adsbygoogle: waiting } = window as { adsbygoogle?: Callbacks[] };
  if (Array.isArray(waiting)) for (const options of waiting) push(options);
  return { adsbygoogle: { loaded: true, push } };
}

const STAND_INS: Record<SdkName, () => object> = {
  poki,
  crazygames: () => crazygames(3),
  "crazygames-v2": () => crazygames(2),
  youtube,
  gamedistribution,
  google,
};

export function standIn(sdk: SdkName): void {
  Object.assign(window, STAND_INS[sdk]());
}

/** MRAID 3.0, which an ad network's web view gives a playable ad before any of its code runs. */
export function giveMraid(): void {
  const listeners = new Map<string, Set<Callback>>();
  const fire = (event: string, ...args: unknown[]): void => {
    for (const listener of [...(listeners.get(event) ?? [])]) listener?.(...args);
  };
  let state = "loading";
  const size = (): object => ({ width: innerWidth, height: innerHeight });
  const area = (): object => ({ x: 0, y: 0, ...size() });
  const mraid = lenient({
    addEventListener: (event: string, listener: Callback) =>
      void listeners.set(event, (listeners.get(event) ?? new Set()).add(listener)),
    removeEventListener: (event: string, listener?: Callback) =>
      void (listener ? listeners.get(event)?.delete(listener) : listeners.delete(event)),
    getVersion: () => "3.0",
    getState: () => state,
    getPlacementType: () => "interstitial",
    isViewable: () => state === "default",
    supports: () => false,
    getScreenSize: size,
    getMaxSize: size,
    getCurrentPosition: area,
    getDefaultPosition: area,
    getOrientationProperties: () => ({ allowOrientationChange: true, forceOrientation: "none" }),
    getCurrentAppOrientation: () => ({
      orientation: innerWidth > innerHeight ? "landscape" : "portrait",
      locked: false,
    }),
  });
  Object.assign(window, { mraid, MRAID_ENV: { version: "3.0", sdk: "Playproof" } });
  addEventListener("load", () => {
    state = "default";
    fire("ready");
    fire("stateChange", state);
    fire("viewableChange", true);
    fire("exposureChange", 100, area(), null);
  });
}
