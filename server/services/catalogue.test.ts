import { describe, expect, test } from "vitest";
import { apiFor, DATABASES, newMember, platformOn } from "@/e2e/app/support/platform";
import { finishedRun, GAME_URL, runningRun } from "@/e2e/app/support/runs";
import { signIn } from "./accounts/sign-in";
import { attemptKey } from "./evidence/locations";
import { chooseReferences } from "./runs/choose-references";

// No worker runs in this suite: addresses are stored or refused, and never opened.
describe.each(DATABASES)("accounts, projects and games, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_ALLOW_PRIVATE: "localhost:3480" });
  const password = "a long enough password";

  test("an email has one account, and each workspace a path of its own", async () => {
    const { account } = await apiFor(platform);
    const signUp = (email: string, workspaceName: string) =>
      account.signUp({ email, password, workspaceName });
    expect(await signUp(" Ada@Example.com ", "Café Games!")).toEqual({ slug: "cafe-games" });
    await expect(signUp("ada@example.com", "Other")).rejects.toThrow("already has an account");
    expect((await signUp("bo@example.com", "Cafe games")).slug).toMatch(/^cafe-games-\w{4}$/);
    expect((await signUp("cy@example.com", "API")).slug).toMatch(/^api-\w{4}$/);
    expect((await signUp("di@example.com", "ゲーム")).slug).toBe("workspace");
    await expect(
      account.signUp({ email: "ed@example.com", password: "short", workspaceName: "E" }),
    ).rejects.toThrow("at least 10");
  });

  test("failed sign-ins are limited, without locking the owner out from elsewhere", async () => {
    const email = "limit@example.com";
    await (await apiFor(platform)).account.signUp({ email, password, workspaceName: "Limit" });
    expect(await signIn(platform, { email: "nobody@example.com", password }, "a")).toBeNull();
    expect(await signIn(platform, { email, password }, "a")).toMatchObject({ email });
    const guesses = Array.from({ length: 10 }, () => signIn(platform, { email, password: "a guess" }, "a"));
    expect(await Promise.all(guesses)).toEqual(Array(10).fill(null));
    await expect(signIn(platform, { email, password }, "a")).rejects.toThrow("Too many");
    expect(await signIn(platform, { email, password }, "b")).toMatchObject({ email });
  });

  test("sign-ups are limited for each address", async () => {
    for (let used = 0; used < 20; used++) await platform.limits.signUpByAddress.take("busy");
    const { account } = await apiFor(platform, { "x-playproof-client": "busy" });
    await expect(
      account.signUp({ email: "late@example.com", password, workspaceName: "Late" }),
    ).rejects.toMatchObject({
      code: "TOO_MANY_REQUESTS",
    });
  });

  test("a known address keeps its game and settings, and each run keeps the settings it had", async () => {
    const { api, workspace } = await newMember(platform);
    const inputSchema = { controls: [{ kind: "key" as const, input: "left" }] };
    const first = await api.games.checkUrl({
      workspace,
      url: GAME_URL,
      settings: { inputSchema, loadLimitSeconds: 60 },
    });
    await api.games.checkUrl({
      workspace,
      url: " GAMES.example/space-hop/ ",
      settings: { devices: ["mobile"] },
    });
    expect(await api.games.list({ workspace })).toMatchObject([
      {
        name: "Space hop",
        devices: ["mobile"],
        loadLimitSeconds: 60,
        inputSchema: { controls: [{ input: "ArrowLeft" }] },
      },
    ]);
    expect(await api.runs.get({ workspace, ...first })).toMatchObject({
      device: "desktop",
      loadLimitSeconds: 60,
    });
  });

  test("bad input is refused in plain words, and stores nothing", async () => {
    const { api, workspace } = await newMember(platform);
    const cases: [object, string][] = [
      [{ url: "" }, "Enter the game's address"],
      [{ url: "not a game" }, "not a web address"],
      [{ url: "javascript:alert(1)" }, "Only http"],
      [{ url: "sample:working" }, "Only http"],
      [{ url: GAME_URL + "a".repeat(2000) }, "longer than"],
      [{ url: "http://127.0.0.1:3481/" }, "PLAYPROOF_ALLOW_PRIVATE=127.0.0.1:3481"],
      [{ url: "localhost:3481" }, "private address"],
      [{ settings: { loadLimitSeconds: 0 } }, "from 5 to 300"],
      [{ settings: { name: "a\0b" } }, "cannot be shown"],
      [{ settings: { inputSchema: { controls: [{ kind: "key", input: "warp" }] } } }, "is not a key"],
    ];
    for (const [input, words] of cases) {
      await expect(api.games.checkUrl({ workspace, url: GAME_URL, ...input })).rejects.toThrow(words);
    }
    expect(await api.games.list({ workspace })).toEqual([]);
    await api.games.checkUrl({ workspace, url: "localhost:3480" });
    const [allowed] = await api.games.list({ workspace });
    await api.games.checkUrl({ workspace, url: GAME_URL });
    await expect(
      api.games.update({ workspace, gameId: allowed!.id, url: GAME_URL, settings: {} }),
    ).rejects.toThrow("already has that address");
  });

  test("a project goes only when it is empty and not the last", async () => {
    const { api, workspace } = await newMember(platform);
    const [first] = await api.projects.list({ workspace });
    await expect(api.projects.delete({ workspace, projectId: first!.id })).rejects.toThrow(
      "at least one project",
    );
    const { id: projectId } = await api.projects.create({ workspace, name: "Portal" });
    await api.games.checkUrl({ workspace, url: GAME_URL, settings: { projectId } });
    await expect(api.projects.delete({ workspace, projectId })).rejects.toThrow("still has games");
    await api.projects.delete({ workspace, projectId: first!.id });
    await api.projects.rename({ workspace, projectId, name: "Arcade" });
    expect(await api.projects.list({ workspace })).toEqual([{ id: projectId, name: "Arcade", gameCount: 1 }]);
  });

  test("deleting a game takes its runs and evidence, but not while it is being played", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const finished = await finishedRun(member, "playable");
    const key = `${attemptKey(finished)}/report.json`;
    await platform.store.write(key, Buffer.from("{}"));
    const running = await runningRun(member);
    await chooseReferences(scope, running);
    await expect(api.games.delete({ workspace, gameId: running.gameId })).rejects.toThrow("being played");
    expect(await platform.store.read(key)).not.toBeNull();

    await api.runs.cancel({ workspace, runId: running.id });
    await api.games.delete({ workspace, gameId: running.gameId });
    expect((await api.runs.list({ workspace })).runs).toEqual([]);
    expect(await platform.store.read(key)).toBeNull();
  });
});
