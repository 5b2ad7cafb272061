import type { Platform } from "@/server/platform/platform";
import { newMember } from "./members";
import { LOBBY } from "./patches";
import { portalOf } from "./portal";

/** A portal whose games all take one template, with a channel that hears of everything. */
export async function lobbyPortal(platform: Platform, gameCount = 1) {
  const portal = portalOf(await newMember(platform));
  const { api, workspace } = portal;
  const games = await portal.addGames(gameCount);
  const { id: templateId, projectId } = await api.templates.create({
    workspace,
    name: "Lobby",
    source: LOBBY,
  });
  const choose = (some: { id: string }[]) =>
    api.catalogue.setTemplate({ workspace, gameIds: some.map(({ id }) => id), templateId });
  await choose(games);
  await portal.addChannel();
  const patches = async () => (await api.patches.list({ workspace })).items;
  const template = () => api.templates.get({ workspace, templateId });
  return Object.assign(portal, {
    games,
    game: games[0]!,
    templateId,
    projectId,
    choose,
    patches,
    template,
    /** The newest. */
    patch: async () => (await patches())[0]!,
    review: async (verb: "approve" | "reject" | "revert", patchId?: string) =>
      api.patches[verb]({ workspace, patchId: patchId ?? (await patches())[0]!.id }),
    edit: async (source: string) =>
      api.templates.save({ workspace, templateId, source, baseVersion: (await template()).version }),
    status: async (gameId = games[0]!.id) => (await api.games.get({ workspace, gameId })).status,
  });
}
