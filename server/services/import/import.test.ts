import { describe, expect, test } from "vitest";
import { games, projects } from "@/db/schema/catalogue";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { restAs } from "@/e2e/support/rest";
import { inScope } from "../scope";

const HOP = "https://games.example/hop";

// No worker runs in this suite, so no address is opened.
describe.each(DATABASES)("lists, addresses and names, on %s", (database) => {
  const platform = platformOn(database);

  test("a file that is not UTF-8 is imported only once its encoding is named", async () => {
    const { api, workspace } = await newMember(platform);
    const file = Buffer.concat([Buffer.from(`url,name\n${HOP},`), Buffer.from("8a4a8e6e", "hex")]);
    const send = (encoding?: string) =>
      api.catalogue.import({ workspace, list: { base64: file.toString("base64"), encoding } });
    await expect(send()).rejects.toThrow(/not valid UTF-8.*choose its encoding/);
    await expect(send("klingon")).rejects.toThrow('"klingon" is not an encoding');
    await send("Shift_JIS");
    expect(await api.games.list({ workspace })).toMatchObject([{ name: "開始" }]);
  });

  test("an address is one game with or without its last slash, by every way in", async () => {
    const member = await newMember(platform);
    const { api, workspace } = member;
    const rest = await restAs(member);
    await Promise.all([`${HOP}/?a=1`, `${HOP}?a=1`].map((url) => api.games.checkUrl({ workspace, url })));
    expect(await api.games.list({ workspace })).toHaveLength(1);

    const { body: hop } = await rest("POST /games", { url: `${HOP}/` });
    expect((await rest("POST /games", { url: HOP })).status).toBe(409);
    expect((await rest("POST /runs", { url: HOP })).status).toBe(201);
    expect(await api.games.list({ workspace })).toHaveLength(2);

    const { body: other } = await rest("POST /games", { url: `${HOP}-2` });
    expect((await rest(`PATCH /games/${other.id}`, { url: HOP })).status).toBe(409);
    expect((await rest(`PATCH /games/${hop.id}`, { url: HOP })).status).toBe(200);
  });

  test("a project's name is taken in any case, and its own case can change", async () => {
    const member = await newMember(platform);
    const rest = await restAs(member);
    const made = await Promise.all(["Arcade", "arcade"].map((name) => rest("POST /projects", { name })));
    expect(made.map(({ status }) => status).sort()).toEqual([201, 409]);
    const arcade = made.find(({ status }) => status === 201)!.body;
    const { body: puzzles } = await rest("POST /projects", { name: "Puzzles" });
    const rename = (projectId: string, name: string) =>
      member.api.projects.rename({ workspace: member.workspace, projectId, name });
    await expect(rename(puzzles.id, "ＡＲＣＡＤＥ")).rejects.toThrow("already a project with that name");
    await expect(rename(arcade.id, "ARCADE")).resolves.toBeUndefined();
  });

  test("twins that are already stored each answer to their own spelling", async () => {
    const { api, workspace, scope } = await newMember(platform);
    const ids = await inScope(scope, async (tx) => {
      const [project] = await tx
        .insert(projects)
        .values([{ name: "Arcade" }, { name: "arcade" }])
        .returning();
      const twins = [HOP, `${HOP}/`].map((target) => ({ target, name: "Hop", projectId: project!.id }));
      return (await tx.insert(games).values(twins).returning()).map(({ id }) => id);
    });
    const text = `url,name,project\n${HOP},Bare,arcade\n${HOP}/,Slashed,Arcade`;
    expect((await api.catalogue.import({ workspace, list: { text } })).rows).toMatchObject([
      { action: "update", game: { target: HOP, name: "Bare", project: "arcade" } },
      { action: "update", game: { target: `${HOP}/`, name: "Slashed", project: "Arcade" } },
    ]);
    for (const [index, url] of [HOP, `${HOP}/`].entries()) {
      const { runId } = await api.games.checkUrl({ workspace, url });
      expect((await api.runs.get({ workspace, runId })).gameId).toBe(ids[index]);
    }
  });
});
