import Link from "next/link";
import type { ReactNode } from "react";
import type { Run } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Steps } from "./steps";

/** A template run's steps, and the version that they came from. */
export function RunSteps({ run }: { run: Run }): ReactNode {
  const workspace = useWorkspace();
  const lead = run.templateVersion ? (
    <>
      From version {run.templateVersion} of{" "}
      {run.templateName ? (
        <Link href={`/${workspace}/templates/${run.templateId}`} className="link">
          {run.templateName}
        </Link>
      ) : (
        "a template that has been deleted"
      )}
      .
    </>
  ) : run.withoutPatchId ? (
    <>
      From the template without{" "}
      <Link href={`/${workspace}/patches/${run.withoutPatchId}`} className="link">
        one of its patches
      </Link>
      , to learn whether the game fails because of it. The game's status does not follow this run.
    </>
  ) : (
    run.trigger === "trial" &&
    "From a text that was tried in the editor. The game's status does not follow this run."
  );
  return <Steps steps={run.report?.steps} evidenceUrl={run.evidenceUrl} lead={lead} />;
}
