"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Retention, Thinning } from "@/core/workspace/retention";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { buttonClass } from "../ui/button-class";
import { Section } from "../ui/section";
import { DeleteWorkspace } from "./delete-workspace";
import { RetentionForm } from "./retention-form";
import { ThinningForm } from "./thinning-form";

interface Props {
  name: string;
  retention: Retention;
  thinning: Thinning;
}

export function DataScreen({ name, retention, thinning }: Props): ReactNode {
  const workspace = useWorkspace();
  const isOwner = useCan("workspace:delete");
  return (
    <>
      <ThinningForm thinning={thinning} />
      <RetentionForm retention={retention} />
      {isOwner && (
        <Section title="Export">
          <div className="card flex flex-wrap items-center gap-4 p-5">
            <p className="flex-1 basis-64 text-muted">
              A zip of this workspace's games, runs, templates and settings as JSON lines, with its evidence
              and builds. Secrets and keys are left out.
            </p>
            <a href={`/api/export?workspace=${workspace}`} download className={buttonClass()}>
              <Download className="size-4" />
              Export workspace
            </a>
          </div>
        </Section>
      )}
      {isOwner && <DeleteWorkspace name={name} />}
    </>
  );
}
