import { afterAll, describe, expect, test } from "vitest";
import { MINUTE } from "@/core/values/time";
import { dump } from "@/e2e/access/world";
import { startGitHub, TOKEN } from "@/e2e/support/github";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { LOBBY, patchOf, proposing } from "@/e2e/support/patches";
import { platformOn } from "@/e2e/support/platform";
import { startReceiver } from "@/e2e/support/receivers";
import { syncPulls } from "./sync-pulls";

const github = await startGitHub();
afterAll(() => github.close());

const PATH = "checks/way in.yaml";
const STARTED = LOBBY.replace("Play", "Start");

describe("pull requests", () => {
  const platform = platformOn("PGlite", { PLAYPROOF_ALLOW_PRIVATE: github.host });

  async function linked(files: Record<string, string> = { [PATH]: LOBBY }, more = {}) {
    github.reset(files);
    const portal = await lobbyPortal(platform);
    const input = { workspace: portal.workspace, templateId: portal.templateId };
    const usual = { apiUrl: github.apiUrl, repository: "night/games", path: PATH, token: TOKEN };
    const link = (settings = {}) =>
      portal.api.repositories.save({ ...input, settings: { ...usual, ...settings } });
    await link(more);
    const sync = (minutes = 11) => {
      portal.now += minutes * MINUTE;
      return syncPulls({ platform, workspaceId: portal.scope.workspaceId }, portal.now);
    };
    const propose = async (patch = patchOf("review")) => {
      await portal.check(portal.game, proposing(patch));
      await sync();
    };
    return Object.assign(portal, { input, link, sync, propose });
  }

  test("a proposal opens one pull request, in the file's own text, and its merge adopts the patch", async () => {
    const theirs = (text: string) => `# Theirs: é\n${text}`.replaceAll("\n", "\r\n");
    const portal = await linked({ [PATH]: theirs(LOBBY) });
    await portal.check(portal.game, proposing(patchOf("review")));
    await Promise.all([portal.sync(), portal.sync(0)]);
    await portal.propose();
    const [pull] = github.pulls;
    expect(github.pulls).toMatchObject([{ base: "trunk", title: `Heal step 2 of ${PATH} (replace_text)` }]);
    expect(pull!.autoMerge).toBeUndefined();
    expect(pull!.body).toContain("+  - click_by_text: { text: Start, role: button } # the big one");
    expect(await portal.patch()).toMatchObject({ status: "pending", pull: { number: 1, state: "open" } });

    github.merge(pull!, "ana");
    await portal.sync();
    expect(github.branches.trunk![PATH]).toBe(theirs(STARTED));
    expect(await portal.template()).toMatchObject({ source: STARTED, author: "ana on GitHub" });
    expect(await portal.patch()).toMatchObject({
      status: "applied",
      automatic: false,
      pull: { state: "merged" },
    });
    expect(await portal.queued()).toHaveLength(1);
    expect(
      JSON.stringify([await dump(portal), await portal.api.repositories.get(portal.input)]),
    ).not.toContain(TOKEN);
  });

  test("closing it rejects the patch, and rejecting a patch closes it", async () => {
    const portal = await linked();
    await portal.propose();
    await portal.propose(patchOf("review", "Begin"));
    github.pulls[0]!.state = "closed";
    await portal.review("reject");
    await portal.sync();
    expect(github.pulls[1]!.state).toBe("closed");
    expect((await portal.patches())[1]!.history.at(-1)).toMatchObject({
      status: "rejected",
      reason: "Pull request #1 was closed.",
    });
  });

  test("a patch that autopilot adopted is offered to the file, which is made if it is missing", async () => {
    const portal = await linked({});
    await portal.propose(patchOf("block", "Pay"));
    await portal.propose(patchOf("adopt"));
    expect(github.pulls.map(({ head }) => github.branches[head]![PATH])).toEqual([STARTED]);
  });

  test("a game's text stays text", async () => {
    const portal = await linked(undefined, { body: "Ours: {{ summary }}\n{{reason}}{{diff}}" });
    await portal.propose(patchOf("review", "``` @team fixes #1 {{url}} $&"));
    const { title, body } = github.pulls[0]!;
    expect(title).not.toContain("fixes");
    expect(body).toContain("{{url}} $&");
    expect(body.replace(/(?<!`)(`{4})(?!`).*?\1/gs, "").trim()).toBe("Ours:");
  });

  test.each([
    ["Pull request Auto merge is not allowed for this repository", undefined],
    ["Pull request Protected branch rules not configured for this branch", undefined],
    ["Pull request Pull request is in unstable status", true],
  ])("after the refusal %j, auto-merge is asked for again: %s", async (refusal, again) => {
    const portal = await linked(undefined, { autoMerge: true });
    github.rules.refusal = refusal;
    await portal.propose();
    github.rules.refusal = "";
    await portal.sync();
    expect(github.pulls.map(({ autoMerge }) => autoMerge)).toEqual([again]);
  });

  test("auto-merge is asked for, or the merge made if nothing holds it up, but never for a high risk", async () => {
    const portal = await linked(undefined, { autoMerge: true });
    await portal.propose();
    await portal.propose(patchOf("review", "Pay", { risk: "high" }));
    expect(github.pulls.map(({ autoMerge }) => autoMerge)).toEqual([true, undefined]);
    github.rules.requiresChecks = false;
    await portal.propose(patchOf("review", "Begin"));
    await portal.sync();
    expect((await portal.patches()).map(({ status }) => status)).toEqual(["applied", "stale", "stale"]);
  });

  test("a failure shows on the patch and is tried again later", async () => {
    const portal = await linked({ [PATH]: LOBBY.replace("Play", "Enter") });
    await portal.propose();
    expect((await portal.patch()).pullError).toMatch(/^The patch does not fit checks/);
    github.reset({ [PATH]: LOBBY });
    github.replies.push({
      status: 503,
      headers: { "content-type": "text/plain" },
      body: `Down for ${TOKEN}`,
    });
    await portal.sync();
    await portal.sync(1);
    expect(await portal.patch()).toMatchObject({ pull: null, pullError: "GitHub answered 503: Down for …" });
    await portal.sync();
    expect(await portal.patch()).toMatchObject({ pull: { number: 1 }, pullError: null });
    await portal.api.repositories.remove(portal.input);
    await portal.link();
    await portal.sync();
    expect([github.pulls.length, (await portal.patch()).pull?.number]).toEqual([1, 1]);
  });

  test("a link is tried when it is saved, and its token goes to no other server", async () => {
    const { link } = await linked();
    const elsewhere = await startReceiver();
    const apiUrl = `http://${elsewhere.host}`;
    const refusals: [object, RegExp][] = [
      [{ token: "wrong" }, /401: Bad credentials/],
      [{ repository: "night/other" }, /night\/other cannot be read.*404/],
      [{ repository: "night/.." }, /as owner\/name/],
      [{ branch: "main" }, /The branch main cannot be read/],
      [{ path: "../up.yaml" }, /path within the repository/],
      [{ body: "{{token}}" }, /is not a placeholder/],
      [{ apiUrl, token: "" }, /Enter a token/],
      [{ apiUrl }, /private address/],
    ];
    for (const [settings, message] of refusals) await expect(link(settings)).rejects.toThrow(message);
    github.replies.push({ status: 301, headers: { location: apiUrl } });
    await expect(link()).rejects.toThrow("link it by its new name");
    expect(elsewhere.received).toEqual([]);
    elsewhere.close();
    await expect(
      link({ repository: "https://github.example/night/games.git", token: "" }),
    ).resolves.toBeUndefined();
  });
});
