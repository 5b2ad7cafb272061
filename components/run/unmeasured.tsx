import type { ReactNode } from "react";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { Report } from "@/core/evidence/report";
import { Section } from "../ui/section";

export function Unmeasured({ report: { browser, unmeasured } }: { report: Report }): ReactNode {
  if (!browser || !unmeasured) return null;
  return (
    <Section
      title="Not measured"
      lead={`This check was made in ${BROWSER_TITLES[browser.name]} ${browser.version}.`}
    >
      <ul className="card list-inside list-disc space-y-1 px-4 py-3 text-muted">
        {unmeasured.map((line) => (
          <li key={line}>{line}.</li>
        ))}
      </ul>
    </Section>
  );
}
