import { expect } from "@playwright/test";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { appFiles, dump, leaked, loadCases, seedWorld } from "../access/world";
import { onBothDatabases, test } from "../support/fixtures";
import { joinPartner, newMember } from "../support/members";

const NOT_FOR_VIEWERS = [
  "/templates/new",
  "/games/[gameId]/record",
  "/catalogue/import",
  "/settings/keys",
  "/settings/links",
  "/settings/model",
  "/settings/data",
  "/settings/audit",
];

const FOR_PARTNERS = [
  "",
  "/runs",
  "/incidents",
  "/changes",
  "/catalogue",
  "/settings/portals",
  "/settings/links",
];

onBothDatabases(() => {
  test("every page of a workspace is closed to visitors and to other workspaces", async ({
    settings,
    start,
    request,
  }) => {
    const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
    const { owner, viewer, ids } = await seedWorld(platform, await loadCases());
    const partner = await joinPartner(owner);
    const [stranger, rows] = [await newMember(platform), await dump(owner)];
    await platform.close();
    await start("web");

    const pages = appFiles("page").filter(({ path }) => path.startsWith("/[workspace]"));
    expect(pages.length).toBeGreaterThan(10);
    for (const { path } of pages) {
      const within = path.replace("/[workspace]", "").replace(/\[(\w+)\]/g, (_, name) => {
        expect(ids, `${path} needs a seed in e2e/access that gives ${name}`).toHaveProperty(name);
        return ids[name];
      });
      // A page's data is also sent by itself, when the browser moves between pages.
      const get = async (cookie: string, workspace = owner.workspace, headers = {}) => {
        const response = await request.get(`/${workspace}${within}`, { headers: { cookie, ...headers } });
        return {
          status: response.status(),
          url: response.url(),
          leaks: leaked(rows, await response.text(), within),
        };
      };
      expect
        .soft(await get(owner.cookie), path)
        .toMatchObject({ status: 200, url: expect.stringContaining(owner.workspace + within) });
      expect
        .soft((await get(viewer.cookie)).status, path)
        .toBe(NOT_FOR_VIEWERS.includes(path.replace("/[workspace]", "")) ? 404 : 200);
      expect.soft(await get(""), path).toMatchObject({ url: expect.stringContaining("/sign-in"), leaks: [] });
      expect.soft(await get(stranger.cookie), path).toMatchObject({ status: 404, leaks: [] });
      expect.soft((await get(stranger.cookie, owner.workspace, { rsc: "1" })).leaks, path).toEqual([]);
      const ofPartner = await get(partner.cookie);
      expect
        .soft(
          ofPartner.leaks.filter((id) => !partner.knows.includes(id)),
          path,
        )
        .toEqual([]);
      expect.soft(ofPartner.status, path).toBe(FOR_PARTNERS.includes(within) ? 200 : 404);
      const status = /Id]/.test(path) ? 404 : 200;
      expect.soft(await get(stranger.cookie, stranger.workspace), path).toMatchObject({ status, leaks: [] });
    }
  });
});
