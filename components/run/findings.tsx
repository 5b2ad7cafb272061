import clsx from "clsx";
import { CircleCheck, Info, type LucideIcon, SquareX, TriangleAlert, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding, Severity } from "@/core/evidence/report";
import { pictureWords, stackLines } from "@/core/reporting/words";
import { Figure } from "../ui/frame";
import { Section } from "../ui/section";

const LOOKS: Record<Severity, { icon: LucideIcon; tone: string; meaning: string }> = {
  error: { icon: SquareX, tone: "text-bad", meaning: "Stops play" },
  warning: { icon: TriangleAlert, tone: "text-warn", meaning: "Players would notice" },
  note: { icon: Info, tone: "text-muted", meaning: "Note" },
};

export function Findings({ findings, evidenceUrl }: { findings: Finding[]; evidenceUrl: string }): ReactNode {
  return (
    <Section title="Findings" lead={findings.length > 1 && "The cause of the verdict comes first."}>
      {findings.length === 0 ? (
        <p className="card flex items-center gap-2 px-4 py-3 text-muted">
          <CircleCheck className="size-4 text-good" /> No faults were found.
        </p>
      ) : (
        <ul className="card divide-y">
          {findings.map((finding) => (
            <FindingItem
              key={`${finding.code} ${finding.message}`}
              finding={finding}
              evidenceUrl={evidenceUrl}
            />
          ))}
        </ul>
      )}
    </Section>
  );
}

function FindingItem({ finding, evidenceUrl }: { finding: Finding; evidenceUrl: string }): ReactNode {
  const { icon: Icon, tone, meaning } = LOOKS[finding.severity];
  const pictures = [...new Set(finding.evidence)];
  return (
    <li className="flex gap-3 p-4">
      <Icon className={clsx("mt-0.5 size-5 shrink-0", tone)} />
      <div className="min-w-0 flex-1 space-y-3">
        <div>
          <h3 className="wrap-anywhere font-semibold">{finding.message}</h3>
          <p className="mt-0.5 text-muted text-xs">
            <span className={clsx("font-medium", tone)}>{meaning}</span> · <code>{finding.code}</code>
          </p>
        </div>
        {finding.details?.[0] && (
          <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2 text-xs leading-5">
            {finding.details.join("\n")}
          </pre>
        )}
        {finding.stack?.[0] && (
          <div>
            <h4 className="mb-1 font-medium text-muted text-xs">Stack</h4>
            <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2 text-xs leading-5 first-line:font-semibold">
              {stackLines(finding.stack).join("\n")}
            </pre>
          </div>
        )}
        {finding.steps?.[0] && (
          <div>
            <h4 className="mb-1 font-medium text-muted text-xs">To see it</h4>
            <ol className="wrap-anywhere list-inside list-decimal space-y-0.5 marker:text-muted">
              {finding.steps.map((step, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: steps repeat, and never move.
                <li key={index}>{step}</li>
              ))}
            </ol>
          </div>
        )}
        {finding.fix && (
          <p className="flex gap-2 rounded-lg bg-accent-soft px-3 py-2">
            <Wrench className="mt-0.5 size-4 shrink-0 text-accent" />
            <span className="wrap-anywhere">
              <strong className="font-semibold">What to do:</strong> {finding.fix}
            </span>
          </p>
        )}
        {pictures.length > 0 && (
          <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
            {pictures.map((path, index) => (
              <Figure
                key={path}
                src={`${evidenceUrl}/${path}`}
                subject={finding.code}
                caption={pictureWords(index, pictures.length)}
              />
            ))}
          </div>
        )}
      </div>
    </li>
  );
}
