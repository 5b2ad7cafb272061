import type { ReactNode } from "react";

const SCENES = [
  { caption: "No input", heroY: 70, marked: false },
  { caption: "Space pressed", heroY: 26, marked: false },
  { caption: "What Space caused", heroY: 26, marked: true },
];

/** A drawing of the idea behind every verdict. */
export function TwinDiagram(): ReactNode {
  return (
    <div className="max-w-xl">
      <h2 className="text-balance font-semibold text-3xl tracking-tight">
        A game that loads is not yet a game that plays.
      </h2>
      <p className="mt-3 text-base text-white/70">
        Playproof reaches the same moment twice, once with an input and once without. Whatever differs, the
        input caused.
      </p>
      <div className="mt-8 grid grid-cols-3 gap-3">
        {SCENES.map(({ caption, heroY, marked }) => (
          <figure key={caption}>
            <svg
              viewBox="0 0 140 110"
              className="rounded-lg border border-white/15 bg-[#171a33]"
              aria-hidden="true"
            >
              <g opacity={marked ? 0.25 : 1}>
                <circle cx="112" cy="22" r="9" fill="#ffd76a" />
                <path d="M0 88l30-30 22 20 30-36 58 46z" fill="#2a2f5c" />
                <rect y="88" width="140" height="22" fill="#3fbf88" />
                <path d="M76 88l8-16 8 16zM92 88l8-16 8 16z" fill="#c9cdea" />
              </g>
              {marked && (
                <rect
                  x="38"
                  y="70"
                  width="18"
                  height="18"
                  rx="4"
                  fill="none"
                  stroke="#ff5fa8"
                  strokeDasharray="3 2"
                />
              )}
              <rect x="38" y={heroY} width="18" height="18" rx="4" fill={marked ? "#ff5fa8" : "#a9a0ff"} />
            </svg>
            <figcaption className="mt-2 text-white/70 text-xs">{caption}</figcaption>
          </figure>
        ))}
      </div>
    </div>
  );
}
