import type { ReactNode } from "react";
import type { PortalResult, RuleResult } from "@/core/evidence/report";
import { capitalise } from "../ui/format";
import { Pill, type Tone } from "../ui/pill";
import { Section } from "../ui/section";

const TONES: Record<RuleResult["status"], Tone> = { pass: "good", fail: "bad", unchecked: "plain" };

export function PortalRules({ portal }: { portal: PortalResult }): ReactNode {
  const { title, source, asOf, rules, events } = portal;
  const count = (status: RuleResult["status"]): number =>
    rules.filter((rule) => rule.status === status).length;
  const lead = (
    <>
      {count("pass")} passed, {count("fail")} failed, {count("unchecked")} unchecked. From{" "}
      <a href={source} target="_blank" rel="noreferrer" className="link">
        its own pages
      </a>
      , as of {asOf}.
    </>
  );
  return (
    <Section title={`The rules of ${title}`} lead={lead}>
      <div className="card divide-y">
        <ul className="divide-y">
          {rules.map(({ rule, status, measured, optional }) => (
            <li
              key={rule}
              className="grid grid-cols-[6rem_1fr] items-baseline gap-x-3 px-4 py-2.5 sm:grid-cols-[6rem_1fr_1fr]"
            >
              <span>
                <Pill tone={optional && status === "fail" ? "warn" : TONES[status]}>
                  {capitalise(status)}
                </Pill>
              </span>
              <span className="font-medium">{rule}</span>
              <span className="wrap-anywhere text-muted max-sm:col-start-2">{measured}</span>
            </li>
          ))}
        </ul>
        <p className="wrap-anywhere px-4 py-3 text-muted">
          <span className="font-medium">SDK events, in order: </span>
          {events.join(", ") || "the game sent none"}
        </p>
      </div>
    </Section>
  );
}
