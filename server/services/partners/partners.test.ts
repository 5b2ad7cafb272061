import { describe, expect, test } from "vitest";
import { joinPartner, signedIn } from "@/e2e/support/members";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, portalOf } from "@/e2e/support/portal";
import { restClient } from "@/e2e/support/rest";
import { smallZip } from "@/e2e/support/zips";
import { handleSubmission } from "@/server/api/handlers/upload";

describe.each(DATABASES)("partners, on %s", (database) => {
  const platform = platformOn(database);

  test("a limited key works within its project, and its game's name does not reach another's", async () => {
    const owner = await newMember(platform);
    const { api, workspace } = owner;
    const { projectId } = await joinPartner(owner);
    const keyFor = async (more: object) =>
      restClient(
        platform,
        (
          await api.keys.create({
            workspace,
            name: "CI",
            scopes: ["builds:write", "runs:write", "games:write"],
            ...more,
          })
        ).key,
      );
    const [ours, theirs] = [await keyFor({}), await keyFor({ projectIds: [projectId] })];
    const upload = async (rest: typeof ours) =>
      (await rest("POST /builds?name=Hop&existing=use", await smallZip())).body;
    const [own, partners] = [await upload(ours), await upload(theirs)];
    expect(partners.gameId).not.toBe(own.gameId);
    await ours("POST /runs", { buildId: own.id });
    expect((await theirs("POST /runs", { buildId: partners.id })).status).toBe(201);
    expect((await theirs("GET /runs")).body.items).toMatchObject([{ gameId: partners.gameId }]);
    expect((await theirs("GET /games")).body.items).toMatchObject([{ id: partners.gameId, projectId }]);
    await ours("POST /games", { url: "https://games.example/taken/" });
    expect((await theirs("POST /games", { url: "https://games.example/taken/" })).status).toBe(409);
    await expect(keyFor({ projectIds: [projectId], scopes: ["templates:write"] })).rejects.toThrow(
      "limited to projects",
    );
  });

  test("of a shared incident, a partner sees their own games, and no note, message or column", async () => {
    const portal = portalOf(await newMember(platform));
    const { api, workspace } = portal;
    const partner = await joinPartner(portal);
    const games = [
      ...(await portal.addGames(1)),
      ...(await portal.addGames(1, { projectId: partner.projectId })),
    ];
    await api.catalogue.import({ workspace, list: { text: `url,Revenue\n${games[1]!.target},900` } });
    await portal.schedule();
    await portal.addChannel();
    const failure = failing("crashed", ["TypeError: sdk is null"]);
    for (const game of games) await portal.check(game, failure, failure);
    const [{ id: incidentId, gameCount }] = (await portal.incidents()) as any;
    await api.incidents.addNote({ workspace, incidentId, text: "Drop them?" });
    expect(gameCount).toBe(2);
    expect(await partner.api.incidents.get({ workspace, incidentId })).toMatchObject({
      title: "Game 1 is broken",
      games: [{ name: "Game 1" }],
      notes: [],
      deliveries: [],
    });
    expect((await partner.api.games.get({ workspace, gameId: games[1]!.id })).columns).toEqual({});
  });

  test("an invitation carries its limit, which an admin cannot have", async () => {
    const [owner, guest] = [await newMember(platform), await newMember(platform)];
    const { api, workspace } = owner;
    const projectIds = [(await api.projects.create({ workspace, name: "Moth" })).id];
    await expect(api.invitations.create({ workspace, role: "admin", projectIds })).rejects.toThrow(
      "Only viewers and members",
    );
    const { link } = await api.invitations.create({ workspace, role: "member", projectIds });
    await guest.api.invitations.accept({ token: link.split("/").at(-1)! });
    const joined = await signedIn(platform, guest, workspace);
    expect(await joined.api.projects.list({ workspace })).toMatchObject([{ name: "Moth" }]);
    await api.members.changeRole({ workspace, userId: guest.id, role: "admin" });
    expect(await joined.api.projects.list({ workspace })).toHaveLength(2);
  });

  test("a build by an upload link is checked, shows its report, and is current only once approved", async () => {
    const portal = portalOf(await newMember(platform));
    const { api, workspace } = portal;
    const partner = await joinPartner(portal);
    const newLink = async () => {
      const { id, link } = await api.uploadLinks.create({
        workspace,
        name: "Moth Games",
        projectId: partner.projectId,
      });
      return { id, token: link.split("/").at(-1)! };
    };
    const [{ id: linkId, token }, other] = [await newLink(), await newLink()];
    const send = async (given = token, body?: string) =>
      (
        await handleSubmission(
          new Request(`http://localhost/api/submissions?token=${given}&name=Moth`, {
            method: "POST",
            body: body ?? (await smallZip()),
          }),
          platform,
        )
      ).status;
    expect([await send("made-up"), await send(token, "no zip"), await send(), await send()]).toEqual([
      404, 400, 201, 201,
    ]);
    await portal.play("playable");

    const [second, first] = await api.submissions.list({ workspace });
    const game = () => api.games.get({ workspace, gameId: first!.gameId });
    expect(await game()).toMatchObject({ buildId: null, status: "unchecked", projectId: partner.projectId });
    const runId = first!.runs[0]!.id;
    expect((await api.shares.read({ token: `${token}.${runId}` })).report.verdict).toBe("playable");
    for (const borrowed of [`${other.token}.${runId}`, `${token}.nonsense`, token])
      await expect(api.shares.read({ token: borrowed })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await api.uploadLinks.describe({ token: other.token })).submissions).toEqual([]);
    await expect(partner.api.builds.makeCurrent({ workspace, buildId: first!.id })).rejects.toThrow(
      "limited to projects",
    );

    await api.submissions.review({ workspace, buildId: first!.id, review: "rejected", note: "Too loud." });
    expect((await game()).buildId).toBeNull();
    await api.submissions.review({ workspace, buildId: second!.id, review: "approved" });
    await portal.play("playable");
    expect(await game()).toMatchObject({ buildId: second!.id, status: "playable" });
    expect((await api.uploadLinks.describe({ token })).submissions).toMatchObject([
      { review: "approved" },
      { review: "rejected", reviewNote: "Too loud." },
    ]);

    await api.uploadLinks.revoke({ workspace, linkId });
    expect(await send()).toBe(404);
    await expect(api.shares.read({ token: `${token}.${runId}` })).rejects.toThrow("revoked");
  });
});
