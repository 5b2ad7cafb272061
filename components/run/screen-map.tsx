import { type ReactNode, useMemo } from "react";
import type { ScreenMap as Screens } from "@/core/evidence/report";
import { layOutMap } from "@/core/reporting/map-layout";

export function ScreenMap({ map, evidenceUrl }: { map: Screens; evidenceUrl: string }): ReactNode {
  const layout = useMemo(() => layOutMap(map), [map]);
  if (!layout) return null;
  const { width, height, screens, arrows, words } = layout;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section aria-label="Map" tabIndex={0} className="overflow-x-auto">
        <svg
          role="img"
          aria-label="The screens that were seen, and the inputs between them"
          viewBox={`0 0 ${width} ${height}`}
          style={{ maxWidth: width, minWidth: Math.round(width * 0.8) }}
          textAnchor="middle"
          dominantBaseline="central"
          className="mx-auto w-full fill-muted text-[12px]"
        >
          {arrows.map(({ id, line, head }) => (
            <g key={id}>
              <path d={line} strokeWidth={1.25} className="fill-none stroke-muted" />
              <path d={head} />
            </g>
          ))}
          {screens.map(({ index, box, picture, title, caption }) => (
            <g key={index}>
              <title>{title}</title>
              <rect {...box} className="fill-screen stroke-line-strong" />
              {picture && <image {...box} href={`${evidenceUrl}/${picture}`} />}
              <text x={caption.x} y={caption.y} className="fill-ink font-semibold">
                {caption.text}
              </text>
            </g>
          ))}
          <g strokeWidth={6} strokeLinejoin="round" paintOrder="stroke" className="fill-ink stroke-card">
            {arrows.flatMap(({ id, labels }) =>
              labels.map(({ text, x, y }) => (
                <text key={`${id} ${y}`} x={x} y={y}>
                  {text}
                </text>
              )),
            )}
          </g>
        </svg>
      </section>
      {words.length > 0 && (
        <details>
          <summary className="text-muted text-xs">The map in words</summary>
          <p className="wrap-anywhere mt-2 whitespace-pre-line leading-6">{words.join("\n")}</p>
        </details>
      )}
    </>
  );
}
