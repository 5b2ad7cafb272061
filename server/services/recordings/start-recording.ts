import { randomUUID } from "node:crypto";
import { recordAudit } from "../audit/record-audit";
import { findGame } from "../games/find-games";
import { Refusal } from "../refusal";
import { inScope, personOf, type Scope } from "../scope";
import { permit } from "../workspaces/authorise";

/** Queues a recording, and resolves to its id. It has no row: it lasts only as long as its person's socket. */
export async function startRecording(scope: Scope, gameId: string): Promise<string> {
  const { platform, workspaceId } = scope;
  permit(scope, "templates:write");
  if (!(await platform.limits.recordingsByUser.take(personOf(scope).userId)))
    throw new Refusal("TOO_MANY_REQUESTS", "You have started many recordings. Try again in a few minutes.");
  const id = randomUUID();
  await inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    await recordAudit(scope, tx, "recording.started", game);
    await platform.queue.add(tx, { kind: "recording", workspaceId, id, gameId });
  });
  return id;
}
