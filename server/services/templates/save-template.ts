import { eq } from "drizzle-orm";
import { templates } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { lockGames } from "../games/find-games";
import { noteRemovedPatches, rebasePatches } from "../patches/rebase-patches";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal, refuseOn } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { addVersion, type Text } from "./add-version";
import { giveTemplate } from "./choose-template";
import { findVersion, lockTemplate, readSource } from "./find-template";
import { type TemplateView, viewTemplate } from "./read-templates";

interface Change extends Text {
  /** The version that the change was made to. */
  baseVersion: number;
  name?: string;
  seen?: Seen;
}

const nameTaken = refuseOn("templates_name", "This project already has a template with that name.");

/** With `gameId`, that game uses it from now on. */
export async function createTemplate(
  scope: Scope,
  { name, projectId, gameId, ...text }: Text & { name: string; projectId?: string; gameId?: string },
): Promise<TemplateView> {
  const { source } = readSource(text.source);
  return inScope(scope, async (tx) => {
    const values = { name, projectId: await chooseProject(tx, projectId) };
    const template = found(await tx.insert(templates).values(values).returning(), "template");
    await addVersion(scope, tx, template, { source, note: text.note });
    await recordAudit(scope, tx, "template.created", template);
    if (gameId) await giveTemplate(scope, tx, await lockGames(tx, [gameId]), template.id);
    return viewTemplate(tx, template.id);
  }).catch(nameTaken);
}

/** The same text makes no new version. */
export async function saveTemplate(scope: Scope, templateId: string, change: Change): Promise<TemplateView> {
  const { source } = readSource(change.source);
  return inScope(scope, async (tx) => {
    const template = await lockTemplate(tx, templateId);
    const latest = await findVersion(tx, templateId, template.version);
    if (change.baseVersion !== latest.version) {
      throw new Refusal(
        "CONFLICT",
        `Nothing was saved: this is a change to version ${change.baseVersion}, and the latest is version ${latest.version}, by ${latest.author}.`,
      );
    }
    // A new name makes no new version.
    refuseStale({ name: template.name }, change.seen, change);
    const { name = template.name, note } = change;
    const isNew = source !== latest.source;
    const version = latest.version + Number(isNew);
    if (isNew || name !== template.name) {
      await tx.update(templates).set({ name, version }).where(eq(templates.id, templateId));
      if (isNew) await addVersion(scope, tx, { id: templateId, version }, { source, note });
      await recordAudit(scope, tx, "template.saved", template, { name, version, note });
    }
    if (isNew) {
      await noteRemovedPatches(scope, tx, templateId, { before: latest.source, after: source, version });
      await rebasePatches(scope, tx, templateId);
    }
    return viewTemplate(tx, templateId);
  }).catch(nameTaken);
}

/** Saves an earlier version's text as a new version. */
export async function rollBackTemplate(
  scope: Scope,
  templateId: string,
  { version, baseVersion }: { version: number; baseVersion: number },
): Promise<TemplateView> {
  const { source } = await inScope(scope, (tx) => findVersion(tx, templateId, version));
  return saveTemplate(scope, templateId, { source, baseVersion, note: `Rolled back to version ${version}` });
}
