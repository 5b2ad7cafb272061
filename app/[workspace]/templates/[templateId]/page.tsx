import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { TemplateScreen } from "@/components/templates/template-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Template" };

export default async function TemplatePage({ params }: WorkspacePageProps<"templateId">): Promise<ReactNode> {
  const input = await params;
  const template = await loadPage((api) => api.templates.get(input));
  return <TemplateScreen key={template.id} initialTemplate={template} />;
}
