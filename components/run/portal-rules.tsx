import type { ReactNode } from "react";
import type { PortalResult, RuleResult } from "@/core/evidence/report";
import { Section } from "../ui/section";
import { RuleList } from "./rule-list";

export function PortalRules({ portal }: { portal: PortalResult }): ReactNode {
  const { title, source, asOf, rules, events } = portal;
  const count = (status: RuleResult["status"]): number =>
    rules.filter((rule) => rule.status === status).length;
  const lead = (
    <>
      {count("pass")} passed, {count("fail")} failed, {count("unchecked")} unchecked.
      {source && (
        <>
          {" "}
          From{" "}
          <a href={source} target="_blank" rel="noreferrer" className="link">
            its own pages
          </a>
          {asOf && `, as of ${asOf}`}.
        </>
      )}
    </>
  );
  return (
    <Section title={`The rules of ${title}`} lead={lead}>
      <div className="card divide-y">
        <RuleList rules={rules} />
        <p className="wrap-anywhere px-4 py-3 text-muted">
          <span className="font-medium">SDK events, in order: </span>
          {events.join(", ") || "the game sent none"}
        </p>
      </div>
    </Section>
  );
}
