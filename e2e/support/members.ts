import { randomUUID } from "node:crypto";
import { encode } from "next-auth/jwt";
import type { Role } from "@/core/workspace/roles";
import { memberships, users } from "@/db/schema/accounts";
import { sessionCookie } from "@/server/api/request";
import { appRouter } from "@/server/api/router";
import { createContext } from "@/server/api/trpc";
import type { Platform } from "@/server/platform/platform";
import { startSession } from "@/server/services/accounts/sessions";
import { inScope } from "@/server/services/scope";
import { addWorkspace } from "@/server/services/workspaces/add-workspace";
import { authorise } from "@/server/services/workspaces/authorise";

export async function apiFor(platform: Platform, headers: Record<string, string> = {}) {
  return appRouter.createCaller(await createContext(platform, new Headers(headers)));
}

/** The cookie of a new session. */
export async function cookieFor(platform: Platform, userId: string) {
  const { name } = sessionCookie(platform.config);
  const token = { sub: userId, sid: await startSession(platform, userId) };
  return `${name}=${await encode({ token, secret: platform.secrets.session, salt: name })}`;
}

/** It skips the password, whose hash is slow on purpose. */
async function newUser({ db }: Platform, email = `${randomUUID()}@example.com`) {
  const [user] = await db.insert(users).values({ email }).returning();
  return user!;
}

export async function signedIn(
  platform: Platform,
  { id, email }: { id: string; email: string },
  workspace: string,
) {
  const cookie = await cookieFor(platform, id);
  const scope = await authorise(platform, id, workspace);
  return { id, email, workspace, cookie, scope, api: await apiFor(platform, { cookie }) };
}

export type Member = Awaited<ReturnType<typeof signedIn>>;

/** A signed-in user who owns a new workspace. */
export async function newMember(platform: Platform, email?: string) {
  const user = await newUser(platform, email);
  return signedIn(platform, user, (await addWorkspace(platform, user, "Studio")).slug);
}

/** A signed-in user with a role in another's workspace. */
export async function joinAs({ scope, workspace }: Member, role: Role, email?: string) {
  const user = await newUser(scope.platform, email);
  await inScope(scope, (tx) => tx.insert(memberships).values({ userId: user.id, role }));
  return signedIn(scope.platform, user, workspace);
}

/** A member who is limited to a new, empty project. `knows` has the ids that they may see. */
export async function joinPartner(owner: Member) {
  const { api, workspace, scope } = owner;
  const { id: projectId } = await api.projects.create({ workspace, name: "A partner" });
  const joined = await joinAs(owner, "member");
  await api.members.limit({ workspace, userId: joined.id, projectIds: [projectId] });
  const portalIds = (await api.portals.list({ workspace })).map(({ id }) => id);
  const knows = [projectId, joined.id, joined.email.split("@")[0]!, scope.workspaceId, ...portalIds];
  return { ...(await signedIn(scope.platform, joined, workspace)), projectId, knows };
}
