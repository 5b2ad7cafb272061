import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dump } from "@/e2e/access/world";
import { apiFor, DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { finishedRun, GAME_URL, report, runningRun } from "@/e2e/support/runs";
import { withZipFile, zipOf } from "@/e2e/support/zips";
import { openTarget } from "@/server/jobs/open-target";
import { limitsOf, visitOf } from "@/server/jobs/visit";
import { signIn } from "./accounts/sign-in";
import { zipKey } from "./builds/locations";
import { uploadBuild } from "./builds/upload-build";
import { sweepFolders } from "./evidence/discard-folders";
import { attemptKey } from "./evidence/locations";
import { chooseReferences } from "./runs/choose-references";
import { claimRun } from "./runs/claim-run";
import { completeRun } from "./runs/end-run";

// No worker runs in this suite: addresses are stored or refused, and never opened.
describe.each(DATABASES)("accounts, projects and games, on %s", (database) => {
  const platform = platformOn(database, {
    PLAYPROOF_ALLOW_PRIVATE: "localhost:3480",
    PLAYPROOF_SIGN_UP: "open",
  });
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

  test("a deleted game's files go later if the store fails just then", async () => {
    const member = await newMember(platform);
    const run = await finishedRun(member, "playable");
    const key = `${attemptKey(run)}/report.json`;
    await platform.store.write(key, Buffer.from("{}"));
    vi.spyOn(platform.store, "removeFolder").mockRejectedValueOnce(new Error("The store is down."));
    await member.api.games.delete({ workspace: member.workspace, gameId: run.gameId });
    expect(await platform.store.read(key)).not.toBeNull();
    await sweepFolders(platform, Date.now());
    expect(await platform.store.read(key)).toBeNull();
  });

  test("500 games import once, and a later list changes only what it gives", async () => {
    const { api, workspace } = await newMember(platform);
    const rows = Array.from(
      { length: 500 },
      (_, n) => `Game ${n};${GAME_URL}${n}/;${n % 2 ? "Odd" : "my GAMES"};t${n % 5}`,
    );
    const text = [
      "Title;Link;Project;Tags",
      ...rows,
      `Again;${GAME_URL}0`,
      "Private;http://127.0.0.1:3481/",
    ].join("\r\n");
    const list = { base64: Buffer.from(`\ufeff${text}`, "utf16le").toString("base64") };
    const preview = await api.catalogue.previewImport({ workspace, list });
    expect(preview).toMatchObject({ counts: { add: 500, repeat: 1, error: 1 }, newProjects: ["Odd"] });
    expect(preview.rows.slice(500)).toMatchObject([
      { line: 502 },
      { line: 503, reason: expect.stringContaining("private") },
    ]);
    expect((await api.catalogue.search({ workspace })).total).toBe(0);

    const twice = await Promise.all([1, 2].map(() => api.catalogue.import({ workspace, list })));
    expect(twice.map(({ counts }) => [counts.add, counts.unchanged]).sort()).toEqual([
      [0, 500],
      [500, 0],
    ]);
    expect((await api.projects.list({ workspace })).map(({ gameCount }) => gameCount)).toEqual([250, 250]);

    await api.catalogue.import({ workspace, list: { text: `url,tags,devices\n${GAME_URL}7,New,both` } });
    expect((await api.catalogue.search({ workspace, tag: "new" })).games).toMatchObject([
      {
        name: "Game 7",
        target: `${GAME_URL}7/`,
        tags: ["new", "t2"],
        devices: ["desktop", "mobile"],
        status: "unchecked",
      },
    ]);
    expect(await api.catalogue.search({ workspace, search: "/4", page: 9 })).toMatchObject({
      total: 111,
      page: 3,
    });
    expect((await api.catalogue.search({ workspace, search: "%" })).total).toBe(0);
  });

  test("bulk actions change all the games or none, and spare one that is being played", async () => {
    const member = await newMember(platform);
    const { api, workspace } = member;
    const { gameId } = await runningRun(member);
    await api.catalogue.import({ workspace, list: { text: `url,devices,tags\n${GAME_URL}2,both,old` } });
    const input = { workspace, gameIds: await api.catalogue.matchingIds({ workspace }) };
    const { id: projectId } = await api.projects.create({ workspace, name: "Portal" });
    await api.catalogue.tag({ ...input, add: [' "Quoted" ', "b{}"], remove: ["old"] });
    await api.catalogue.move({ ...input, projectId });
    const many = Array.from({ length: 19 }, (_, n) => `t${n}`);
    await expect(api.catalogue.tag({ ...input, add: many })).rejects.toThrow("at most 20 tags");
    await expect(api.catalogue.delete({ workspace, gameIds: [...input.gameIds, projectId] })).rejects.toThrow(
      "no longer exists",
    );
    expect((await api.catalogue.search({ workspace, projectId })).games.map(({ tags }) => tags)).toEqual(
      Array(2).fill(['"quoted"', "b{}"]),
    );

    expect(await api.catalogue.check(input)).toEqual({ queued: 2, waiting: 1 });
    expect(await api.catalogue.check(input)).toEqual({ queued: 0, waiting: 3 });
    expect(await api.catalogue.delete(input)).toEqual({ deleted: 1, playing: 1 });
    expect(await api.catalogue.matchingIds({ workspace })).toEqual([gameId]);
  });

  test("credentials are sealed, reach their own origin's runs, and do not follow the game elsewhere", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const run = await runningRun(member, { locale: "ja_jp", network: "3g", explorationLimitSeconds: 20 });
    const input = { workspace, gameId: run.gameId };
    const set = (credentials: object) => api.games.setCredentials({ ...input, credentials });
    await set({
      headers: [{ name: "X-Token", value: "hunter1" }],
      basicAuth: { username: "qa", password: "hunter2" },
    });
    const names = await set({
      headers: [{ name: "X-Token" }],
      cookies: [{ name: "id", value: "hunter3" }],
      basicAuth: { username: "qa" },
    });
    expect(names).toEqual({ headers: ["X-Token"], cookies: ["id"], username: "qa" });
    expect((await dump(member)).join()).not.toContain("hunter");
    for (const header of [
      { name: "X-New" },
      { name: "constructor" },
      { name: "Host", value: "x" },
      { name: "A", value: "x\r\nB: y" },
    ]) {
      await expect(set({ headers: [header] })).rejects.toMatchObject({ code: "BAD_REQUEST" });
    }

    await api.games.update({ ...input, url: `${GAME_URL}v2/`, settings: {} });
    expect(await visitOf(scope, run)).toEqual({
      headers: { "X-Token": "hunter1" },
      cookies: { id: "hunter3" },
      basicAuth: { username: "qa", password: "hunter2" },
      locale: "ja-JP",
      network: "3g",
    });
    expect(limitsOf(run)).toEqual({ load: 30_000, exploration: 20_000 });

    await api.games.update({ ...input, url: "https://other.example/", settings: {} });
    expect(await api.games.credentials(input)).toEqual({ headers: [], cookies: [], username: null });
    await set({ headers: [{ name: "X-Other", value: "hunter4" }] });
    expect(await visitOf(scope, run)).toEqual({ locale: "ja-JP", network: "3g" });
  });

  test("uploads share a history and a baseline, each run plays its own, and old ones go", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const upload = async (text: string, zip?: Buffer) =>
      withZipFile(zip ?? (await zipOf({ "My Game/index.html": text })), (file) =>
        uploadBuild(scope, file, { name: "Hop", label: text }),
      );
    const start = async (gameId: string) =>
      (await claimRun(scope, (await api.runs.start({ workspace, gameId })).runId))!;
    await expect(upload("bad", await zipOf({ "a.txt": "" }))).rejects.toThrow("The zip has no HTML page");
    expect(await api.catalogue.matchingIds({ workspace })).toEqual([]);

    const oldest = await upload("v0");
    const { gameId } = oldest;
    const passed = await start(gameId);
    await completeRun(scope, passed, report("playable"));
    await upload("v1");
    const waiting = await start(gameId);
    for (let version = 2; version < 13; version++) await upload(`v${version}`);
    expect((await chooseReferences(scope, waiting)).baseline?.id).toBe(passed.id);
    const opened = await openTarget(scope, waiting);
    onTestFinished(opened.close);
    expect([await (await fetch(opened.url)).text(), opened.allowPrivate]).toEqual([
      "v1",
      [new URL(opened.url).host],
    ]);
    await expect(openTarget(scope, passed)).rejects.toThrow("no longer in the store");

    const [latest] = (await api.builds.list({ workspace, gameId })).items;
    await api.runs.cancel({ workspace, runId: waiting.id });
    await api.games.delete({ workspace, gameId });
    expect([latest?.label, await platform.store.read(zipKey(latest!))]).toEqual(["v12", null]);
  });
});
