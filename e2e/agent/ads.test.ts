import { expect, onTestFinished, test } from "vitest";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import { arcade } from "../fixtures/arcade";
import { checkWhole as check, shareBrowser, site } from "./harness";

shareBrowser();

/** Every name leads to a server of the test's own, which stands for the ad networks. */
async function checkWithAds(pageFor) {
  const network = await site({ "/tag.js": "window.aiptag = { ready: true }" });
  const { port } = new URL(network.url);
  const egress = await startEgressProxy({ allowPrivate: "all", resolver: async () => ["127.0.0.1"] });
  onTestFinished(() => egress.close());
  const result = await check(
    pageFor((host) => `http://${host}:${port}`),
    { egress },
  );
  return { ...result, heard: network.requests };
}

test("no ad network hears from a check, and a game that plays without one is playable", async () => {
  const { outcome, report, heard } = await checkWithAds((at) =>
    arcade({
      head: `<script src="${at("api.adinplay.com")}/tag.js"></script><script src="${at("cdn.example")}/tag.js"></script>`,
      body: `<iframe hidden src="${at("ad.doubleclick.net")}/frame"></iframe><img hidden src="${at("ib.adnxs.com")}/pixel">`,
      setup: `new Worker(URL.createObjectURL(new Blob(['fetch("${at("bidder.criteo.com")}/bid").catch(() => {})'])))`,
    }),
  );
  expect([outcome, report.findings, heard]).toEqual(["playable", [], ["/tag.js"]]);
});

test("a game that cannot start without its ad network is not called broken", async () => {
  const { outcome, heard } = await checkWithAds((at) =>
    arcade({
      head: `<script src="${at("api.adinplay.com")}/tag.js"></script>`,
      setup: "ready = aiptag.ready",
    }),
  );
  expect([outcome, heard]).toEqual(["inconclusive needs-ads", []]);
});

test("a playable ad that waits for MRAID is playable as a Unity ad", async () => {
  const setup =
    'ready = false; mraid.addEventListener("viewableChange", (isShown) => { ready = isShown && mraid.getState() === "default"; })';
  const page = arcade({ head: '<script src="mraid.js"></script>', setup });
  const { outcome, report } = await check(page, {
    circumstances: { portal: "unity-ads" },
    depth: "quick",
    tours: false,
  });
  expect([outcome, report.findings]).toEqual(["playable", []]);
});
