import { and, eq } from "drizzle-orm";
import { parseTemplate } from "@/core/template/parse";
import type { InteractionStep } from "@/core/template/steps";
import { describeErrors, type Template } from "@/core/template/template";
import type { Transaction } from "@/db/client";
import {
  type StoredTemplate,
  type TemplateVersion,
  templates,
  templateVersions,
} from "@/db/schema/templates";
import { found, Refusal } from "../refusal";

export async function findTemplate(tx: Transaction, templateId: string): Promise<StoredTemplate> {
  return found(await tx.select().from(templates).where(eq(templates.id, templateId)), "template");
}

export async function lockTemplate(tx: Transaction, templateId: string): Promise<StoredTemplate> {
  return found(
    await tx.select().from(templates).where(eq(templates.id, templateId)).for("update"),
    "template",
  );
}

export async function findVersion(
  tx: Transaction,
  templateId: string,
  version: number,
): Promise<TemplateVersion> {
  const wanted = and(eq(templateVersions.templateId, templateId), eq(templateVersions.version, version));
  return found(await tx.select().from(templateVersions).where(wanted), "version of the template");
}

export async function latestVersion(tx: Transaction, templateId: string): Promise<TemplateVersion> {
  return findVersion(tx, templateId, (await findTemplate(tx, templateId)).version);
}

/** Refuses a text that is not a template, with each error by its line. */
export function readSource(text: string, parse = parseTemplate): { template: Template; source: string } {
  const parsed = parse(text);
  if (parsed.template) return parsed;
  throw new Refusal("BAD_REQUEST", `The template has errors:\n${describeErrors(parsed.errors)}`);
}

export async function latestSteps(tx: Transaction, templateId: string): Promise<InteractionStep[]> {
  return parseTemplate((await latestVersion(tx, templateId)).source).template?.steps ?? [];
}
