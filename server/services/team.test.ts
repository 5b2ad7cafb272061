import { sql } from "drizzle-orm";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { sessions } from "@/db/schema/accounts";
import { invitations } from "@/db/schema/grants";
import { dump } from "@/e2e/access/world";
import { startMailbox } from "@/e2e/support/mailbox";
import { cookieFor } from "@/e2e/support/members";
import { apiFor, DATABASES, joinAs, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { portalOf } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { resetLink } from "@/server/platform/reset-links";
import { signIn } from "./accounts/sign-in";
import { signInWithProvider } from "./accounts/sign-in-with-provider";
import { deleteGames } from "./games/delete-game";
import { updateGame } from "./games/update-game";
import { inScope } from "./scope";

const mailbox = await startMailbox();
afterAll(mailbox.close);
const password = "a long enough password";
const tokenOf = (link: string | undefined) => link!.split("/").at(-1)!;
const invite = async ({ api, workspace }: Member, more = {}) =>
  tokenOf((await api.invitations.create({ workspace, role: "member", ...more })).link);
const rolesIn = async ({ api, workspace }: Member) =>
  (await api.members.list({ workspace })).map(({ role }) => role);

describe.each(DATABASES)("teams, with sign-up as it is by default, on %s", (database) => {
  const platform = platformOn(database, { SMTP_URL: mailbox.url });
  const isSignedIn = async (cookie: string) =>
    (await apiFor(platform, { cookie })).account.me().then(Boolean, () => false);

  test("only the first account needs no invitation, even when two try at once", async () => {
    const { account } = await apiFor(platform);
    expect(await account.options()).toMatchObject({ signUpOpen: true });
    const tries = await Promise.allSettled(
      ["a", "b"].map((name) => account.signUp({ email: `${name}@example.com`, password })),
    );
    expect(tries.map((one) => (one.status === "rejected" ? one.reason.code : "OK")).sort()).toEqual([
      "FORBIDDEN",
      "OK",
    ]);
    expect(await account.options()).toMatchObject({ signUpOpen: false });
  });

  test("a mailed invitation admits its own address, once, and is not stored", async () => {
    const owner = await newMember(platform);
    const { account } = await apiFor(platform);
    const email = "new@example.com";
    const replaced = await invite(owner, { email, role: "admin" });
    await invite(owner, { email: " New@Example.com", role: "viewer" });
    const invitation = tokenOf(mailbox.linkFor(email));
    expect((await dump(owner)).join()).not.toContain(invitation);

    await expect(account.signUp({ email, password, invitation: replaced })).rejects.toThrow("withdrawn");
    await expect(account.signUp({ email: "else@example.com", password, invitation })).rejects.toThrow(
      `is for ${email}`,
    );
    expect(await account.signUp({ email, password, invitation })).toEqual({ slug: owner.workspace });
    expect(await rolesIn(owner)).toEqual(["owner", "viewer"]);
    expect(await owner.api.invitations.describe({ token: invitation })).toBeNull();
    await expect(invite(owner, { email })).rejects.toThrow("already a member");
    const bounced = await owner.api.invitations.create({
      workspace: owner.workspace,
      role: "member",
      email: "bounce@example.com",
    });
    expect(bounced).toEqual({ mail: "failed", link: expect.stringContaining("/invite/") });
  });

  test("a link admits one of two who race for it, and nobody once expired or revoked", async () => {
    const [owner, ...guests] = [
      await newMember(platform),
      await newMember(platform),
      await newMember(platform),
    ];
    const { api, workspace, scope } = owner;
    const revoked = await invite(owner);
    await api.invitations.revoke({
      workspace,
      invitationId: (await api.invitations.list({ workspace }))[0]!.id,
    });
    const expired = await invite(owner);
    await inScope(scope, (tx) => tx.update(invitations).set({ expiresAt: sql`now()` }));
    for (const token of [revoked, expired])
      await expect(guests[0]!.api.invitations.accept({ token })).rejects.toThrow("expired");

    const token = await invite(owner, { role: "viewer" });
    await api.invitations.accept({ token });
    await Promise.allSettled(guests.map((guest) => guest.api.invitations.accept({ token })));
    expect(await rolesIn(owner)).toEqual(["owner", "viewer"]);
  });

  test("a workspace always has an owner, and only owners touch owners", async () => {
    const owner = await newMember(platform);
    const { workspace } = owner;
    const admin = await joinAs(owner, "admin");
    const set = (by: Member, { id }: Member, role: any) =>
      by.api.members.changeRole({ workspace, userId: id, role });
    await expect(owner.api.workspaces.leave({ workspace })).rejects.toThrow("needs an owner");
    await expect(set(owner, owner, "admin")).rejects.toThrow("needs an owner");
    await expect(set(admin, admin, "owner")).rejects.toThrow("Only an owner");
    await expect(set(admin, owner, "viewer")).rejects.toThrow("Only an owner");
    await expect(admin.api.members.remove({ workspace, userId: owner.id })).rejects.toThrow("Only an owner");

    await set(owner, admin, "owner");
    await Promise.allSettled([set(owner, owner, "member"), set(admin, admin, "member")]);
    expect((await rolesIn(owner)).sort()).toEqual(["member", "owner"]);
  });

  test.each(["removed", "demoted"])("an admin who is %s keeps no invitation or key", async (fate) => {
    const owner = await newMember(platform);
    const admin = await joinAs(owner, "admin");
    const [token, rest, kept] = [
      await invite(admin, { role: "admin" }),
      await restAs(admin),
      await restAs(owner),
    ];
    const input = { workspace: owner.workspace, userId: admin.id };
    await (fate === "removed"
      ? owner.api.members.remove(input)
      : owner.api.members.changeRole({ ...input, role: "viewer" }));
    expect(await owner.api.invitations.describe({ token })).toBeNull();
    expect([(await rest("GET /games")).status, (await kept("GET /games")).status]).toEqual([401, 200]);
    expect(await isSignedIn(admin.cookie)).toBe(fate === "demoted");
    const { items } = await owner.api.workspaces.audit({ workspace: owner.workspace, search: "revoked" });
    expect(items).toMatchObject([
      { action: "api-key.revoked", actorId: owner.id },
      { action: "invitation.revoked", actorId: owner.id },
    ]);
  });

  test("a new password ends the other sessions, and a session ends after 30 days", async () => {
    const { api, id, email, cookie } = await newMember(platform);
    await api.account.changePassword({ current: "", password });
    const elsewhere = await cookieFor(platform, id);
    await expect(api.account.changePassword({ current: "a guess", password })).rejects.toThrow(
      "not your current",
    );
    expect(await isSignedIn(elsewhere)).toBe(true);
    await api.account.changePassword({ current: password, password: "another long password" });
    expect([await isSignedIn(cookie), await isSignedIn(elsewhere)]).toEqual([true, false]);
    expect(await signIn(platform, { email, password }, "here")).toBeNull();
    await platform.db.update(sessions).set({ createdAt: sql`now() - interval '30 days'` });
    expect(await isSignedIn(cookie)).toBe(false);
  });

  test("a reset link works once, for an hour, and ends every session", async () => {
    const { email, cookie } = await newMember(platform);
    const { account } = await apiFor(platform);
    await account.requestReset({ email: "nobody@example.com" });
    await account.requestReset({ email });
    const token = await vi.waitFor(() => tokenOf(mailbox.linkFor(email)), 20_000);
    expect(mailbox.linkFor("nobody@example.com")).toBeUndefined();

    const forged = tokenOf(resetLink("", "another secret", { email, mailed: true }));
    await expect(account.resetPassword({ token: forged, password })).rejects.toThrow("expired");
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
    onTestFinished(() => clock.mockRestore());
    await expect(account.resetPassword({ token, password })).rejects.toThrow("expired");
    clock.mockRestore();

    await account.resetPassword({ token, password });
    expect(await isSignedIn(cookie)).toBe(false);
    expect(await signIn(platform, { email, password }, "here")).toMatchObject({ email });
    await expect(account.resetPassword({ token, password })).rejects.toThrow("been used");
  });

  test("a provider's account joins ours by address only when both sides have verified it", async () => {
    const local = await newMember(platform);
    const other = await newMember(platform);
    const theirs = { issuer: "https://login.example", subject: "1", email: local.email, emailVerified: true };
    const squatter = { ...theirs, subject: "2", emailVerified: false };
    const attempt = (account: typeof theirs, circumstances = {}) =>
      signInWithProvider(platform, account, circumstances);
    expect(await attempt(theirs)).toEqual({ failure: "not-connected" });
    expect(await attempt(squatter, { signedIn: local })).toEqual({ userId: local.id });
    expect(await attempt(squatter, { signedIn: other })).toEqual({ failure: "connected-elsewhere" });

    // The address's real owner takes the account back by mail.
    const token = tokenOf(resetLink("", platform.secrets.session, { email: local.email, mailed: true }));
    await local.api.account.resetPassword({ token, password });
    expect(await attempt(squatter)).toEqual({ failure: "not-connected" });
    expect(await attempt(theirs)).toEqual({ userId: local.id });
    expect(await attempt({ ...theirs, email: "changed@example.com" })).toEqual({ userId: local.id });

    const newcomer = { ...theirs, issuer: "https://other.example", email: "newcomer@example.com" };
    expect(await attempt(newcomer)).toEqual({ failure: "closed" });
    expect(await attempt(newcomer, { invitation: await invite(other, { email: "x@example.com" }) })).toEqual({
      failure: "other-invitee",
    });
    expect(await attempt(newcomer, { invitation: await invite(other) })).toHaveProperty("userId");
    expect(await rolesIn(other)).toEqual(["owner", "member"]);
  });

  test("the audit log pages, searches, and has no entry for a change that failed", async () => {
    const { api, workspace, email } = await newMember(platform);
    for (let count = 0; count < 50; count++) await api.workspaces.rename({ workspace, name: `${count}%` });
    await expect(api.projects.create({ workspace, name: "My games" })).rejects.toThrow("already");
    const first = await api.workspaces.audit({ workspace });
    expect(first.items[0]).toMatchObject({
      actor: email,
      action: "workspace.renamed",
      subject: "49%",
      details: { from: "48%" },
    });
    const second = await api.workspaces.audit({ workspace, cursor: first.nextCursor });
    expect(second).toMatchObject({ items: [{ action: "workspace.created" }], nextCursor: null });
    expect((await api.workspaces.audit({ workspace, search: "49%" })).items).toHaveLength(1);
    expect((await api.workspaces.audit({ workspace, search: "Workspace created" })).items).toHaveLength(1);
    expect((await api.workspaces.audit({ workspace, search: "_" })).items).toEqual([]);
  });

  test("the audit log finds a game by its id, under any name and among many", async () => {
    const portal = portalOf(await newMember(platform));
    const { api, workspace } = portal;
    const games = await portal.addGames(5);
    const gameId = games[4]!.id;
    await updateGame(portal.scope, gameId, { name: "Renamed" });
    await deleteGames(
      portal.scope,
      games.map(({ id }) => id),
    );
    const { items } = await api.workspaces.audit({ workspace, search: ` ${gameId.toUpperCase()} ` });
    expect(items.slice(0, 2).map(({ action }) => action)).toEqual(["game.deleted", "game.updated"]);
    expect(items[0]!.subject).toMatch(/ and 2 more$/);
    const other = await api.workspaces.audit({ workspace, search: games[0]!.id });
    expect(other.items.map(({ action }) => action)).not.toContain("game.updated");
  });
});
