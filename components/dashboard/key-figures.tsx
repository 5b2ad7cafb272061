import Link from "next/link";
import type { ReactNode } from "react";
import type { IncidentState } from "@/core/alerts/incident";
import { plural } from "@/core/text/text";
import type { Figures } from "../api/monitoring";
import { formatCount, formatSpan } from "../ui/format";
import { formatShare, runCount } from "./charts";

interface Props {
  figures: Figures;
  runsHref: string;
  incidentsHref(which: { state?: IncidentState; from?: string }): string;
}

export function KeyFigures({ figures: { total, incidents }, runsHref, incidentsHref }: Props): ReactNode {
  const cards = [
    {
      label: "Could be played",
      value: total.playableShare === null ? "–" : formatShare(total.playableShare),
      note: `of ${plural(runCount(total) - total.inconclusive, "run")} that could tell`,
      href: runsHref,
    },
    {
      label: "Open incidents",
      value: formatCount(incidents.open),
      note: "of broken games, now",
      href: incidentsHref({ state: "open" }),
    },
    {
      label: "New incidents",
      value: formatCount(incidents.opened),
      note: `with ${plural(incidents.falseAlarms, "false alarm")}`,
      href: incidentsHref({ from: total.from }),
    },
    {
      label: "Time to recover",
      value: incidents.recoveryMs === null ? "–" : formatSpan(incidents.recoveryMs),
      note: "the median",
      href: incidentsHref({ from: total.from, state: "recovered" }),
    },
  ];
  return (
    <div className="grid grid-cols-2 gap-3 lg:grid-cols-4 lg:gap-4">
      {cards.map(({ label, value, note, href }) => (
        <Link key={label} href={href} prefetch={false} className="card px-4 py-3 hover:border-line-strong">
          <span className="block text-muted">{label}</span>{" "}
          <span className="block font-semibold text-2xl tabular-nums">{value}</span>{" "}
          <span className="block text-muted text-xs">{note}</span>
        </Link>
      ))}
    </div>
  );
}
