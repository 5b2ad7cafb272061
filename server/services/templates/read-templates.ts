import { and, eq, getTableColumns } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { gameTemplates, templates, templateVersions } from "@/db/schema/templates";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export interface TemplateSummary {
  id: string;
  createdAt: string;
  projectId: string;
  name: string;
  version: number;
  /** Of the latest version. */
  author: string;
  savedAt: string;
  gameCount: number;
}

export interface TemplateView extends TemplateSummary {
  source: string;
}

const isLatest = and(
  eq(templateVersions.templateId, templates.id),
  eq(templateVersions.version, templates.version),
);

function summaryColumns(tx: Transaction) {
  const { workspaceId: _, ...own } = getTableColumns(templates);
  const gameCount = tx.$count(gameTemplates, eq(gameTemplates.templateId, templates.id));
  return { ...own, gameCount, author: templateVersions.author, savedAt: templateVersions.createdAt };
}

export function listTemplates(scope: Scope): Promise<TemplateSummary[]> {
  return inScope(scope, (tx) =>
    tx
      .select(summaryColumns(tx))
      .from(templates)
      .innerJoin(templateVersions, isLatest)
      .orderBy(templates.name),
  );
}

export function getTemplate(scope: Scope, templateId: string): Promise<TemplateView> {
  return inScope(scope, (tx) => viewTemplate(tx, templateId));
}

export async function viewTemplate(tx: Transaction, templateId: string): Promise<TemplateView> {
  const rows = await tx
    .select({ ...summaryColumns(tx), source: templateVersions.source })
    .from(templates)
    .innerJoin(templateVersions, isLatest)
    .where(eq(templates.id, templateId));
  return found(rows, "template");
}
