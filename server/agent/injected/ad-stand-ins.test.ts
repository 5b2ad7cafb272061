import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { standIn } from "./ad-stand-ins";

vi.hoisted(() => vi.spyOn(console, "debug").mockImplementation(() => undefined));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

test("Google's placements report their name and format, and only the first preroll is shown", async () => {
  const done = [];
  const placement = (type, name) => ({ type, name, adBreakDone: (info) => done.push(info) });
  const page = { adsbygoogle: [placement("preroll", "intro")] };
  vi.stubGlobal("window", page);
  standIn("google");
  await vi.runAllTimersAsync();
  page.adsbygoogle.push(placement("preroll", "again"));
  page.adsbygoogle.push(placement("reward", "life"));
  await vi.runAllTimersAsync();
  expect(done).toEqual([
    { breakType: "preroll", breakName: "intro", breakFormat: "interstitial", breakStatus: "viewed" },
    { breakType: "preroll", breakName: "again", breakFormat: "interstitial", breakStatus: "invalid" },
    { breakType: "reward", breakName: "life", breakFormat: "reward", breakStatus: "noAdPreloaded" },
  ]);
});

test("GameDistribution pauses a game for a break, by its events or its older callbacks, and not for a banner", async () => {
  const heard = [];
  const GD_OPTIONS = {
    onEvent: ({ name }) => heard.push(name),
    onInit: () => heard.push("onInit"),
    pauseGame: () => heard.push("pauseGame"),
    resumeGame: () => heard.push("resumeGame"),
  };
  vi.stubGlobal("window", { GD_OPTIONS });
  standIn("gamedistribution");
  window.gdsdk.showAd("display", { containerId: "side" });
  await vi.runAllTimersAsync();
  expect(heard.splice(0)).toEqual(["SDK_READY", "onInit"]);

  expect(window.gdsdk.AdType).toMatchObject({ Preroll: "interstitial", Midroll: "interstitial" });
  window.gdApi.showBanner();
  await vi.runAllTimersAsync();
  expect(heard).toEqual(["pauseGame", "SDK_GAME_PAUSE", "resumeGame", "SDK_GAME_START"]);
});

test("each version of CrazyGames' SDK answers in its own way, and the SDKs know a phone", async () => {
  vi.stubGlobal("window", {});
  vi.stubGlobal("navigator", { language: "de", userAgent: "Android Mobile Safari" });
  standIn("crazygames");
  const { SDK: three } = window.CrazyGames;
  three.data.syncUnityGameData();
  expect([three.isQaTool, three.user.isUserAccountAvailable, three.user.systemInfo.device.type]).toEqual([
    false,
    false,
    "mobile",
  ]);
  expect(three.game.inviteLink({ room: "7" })).toMatch(/^https:.*room=7$/);

  standIn("crazygames-v2");
  const { SDK: two } = window.CrazyGames;
  const done = vi.fn();
  expect(await two.user.isUserAccountAvailable(done)).toBe(false);
  expect(done).toHaveBeenCalledWith(null, false);
  expect(await two.game.inviteLink({ room: "7" })).toContain("room=7");

  standIn("poki");
  expect(window.PokiSDK.getDeviceInfo().category).toBe("mobile");
  standIn("youtube");
  const shown = window.ytgame.ads.requestAd();
  await vi.runAllTimersAsync();
  expect(await shown).toBe(window.ytgame.ads.AdResult.SHOWED);
});
