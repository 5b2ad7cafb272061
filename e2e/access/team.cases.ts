import { joinAs } from "../support/members";
import { accessCases } from "./cases";

export default accessCases({
  async seed(owner) {
    const { api, workspace } = owner;
    await api.invitations.create({ workspace, role: "member" });
    const [invitation] = await api.invitations.list({ workspace });
    return { invitationId: invitation!.id, userId: (await joinAs(owner, "member")).id };
  },
  procedures: ({ invitationId, userId }) => ({
    "workspaces.rename": { role: "admin", input: { name: "Taken" } },
    "workspaces.audit": { role: "admin" },
    "workspaces.leave": { role: "viewer" },
    "members.list": { role: "viewer" },
    "members.changeRole": { role: "admin", ids: { userId }, input: { role: "viewer" } },
    "members.remove": { role: "admin", ids: { userId } },
    "invitations.list": { role: "admin" },
    "invitations.create": { role: "admin", input: { role: "admin" } },
    "invitations.revoke": { role: "admin", ids: { invitationId } },
  }),
  outsideWorkspaces: {
    "account.options": "Public: what the sign-in page offers",
    "account.signUp": "Public, unless sign-up is closed",
    "account.requestReset": "Public: it mails the address and tells nothing",
    "account.resetPassword": "A sealed link",
    "account.me": "The session's own user",
    "account.methods": "The session's own user",
    "account.changePassword": "The session's own user",
    "account.disconnect": "The session's own user",
    "workspaces.create": "Any signed-in user",
    "invitations.describe": "An invitation's token",
    "invitations.accept": "An invitation's token",
    "/": "It only redirects",
    "/sign-in": "Public",
    "/sign-up": "Public",
    "/forgot-password": "Public",
    "/reset-password/[token]": "A sealed link",
    "/invite/[token]": "An invitation's token",
    "/account": "The session's own user",
    "/api/auth/[...nextauth]": "Public: signing in and out",
    "/api/health": "Public: one boolean",
    "/api/trpc/[trpc]": "Each procedure has a case",
  },
  sharedTables: {
    users: "An account spans workspaces",
    sessions: "Part of an account",
    identities: "Part of an account",
  },
});
