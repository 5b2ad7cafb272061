import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FilmFrame } from "@/core/evidence/report";
import { Button } from "../ui/button";
import { capitalise, formatClock } from "../ui/format";
import { Frame } from "../ui/frame";
import { Modal } from "../ui/modal";
import { Section } from "../ui/section";

export function FilmStrip({ film, evidenceUrl }: { film: FilmFrame[]; evidenceUrl: string }): ReactNode {
  const [position, setPosition] = useState<number>();
  if (film.length === 0) return null;
  const open = position === undefined ? undefined : film[position];
  const step = (by: number): void => setPosition(((position ?? 0) + by + film.length) % film.length);
  return (
    <Section title="Film strip" lead="What the browser showed, in order.">
      <ol className="card flex gap-3 overflow-x-auto p-4">
        {film.map((frame, index) => (
          <li key={`${frame.path} ${frame.elapsedMs} ${frame.label}`} className="w-44 shrink-0">
            <button
              type="button"
              onClick={() => setPosition(index)}
              className="block w-full cursor-zoom-in rounded-lg text-left text-xs"
            >
              <Frame src={`${evidenceUrl}/${frame.path}`} alt="" className="rounded-lg border" />
              <span className="mt-1.5 block truncate font-medium">{frame.label}</span>
              <span className="text-muted tabular-nums">
                {formatClock(frame.elapsedMs)} · {capitalise(frame.phase)}
              </span>
            </button>
          </li>
        ))}
      </ol>
      {open && (
        <Modal title={open.label} wide onClose={() => setPosition(undefined)}>
          <Frame
            src={`${evidenceUrl}/${open.path}`}
            alt={open.label}
            className="max-h-[68dvh] min-h-80 w-full rounded-lg"
          />
          <div className="mt-3 flex items-center gap-3">
            <Button repeats icon={ChevronLeft} aria-label="Earlier frame" onClick={() => step(-1)} />
            <input
              type="range"
              aria-label="Frame"
              className="min-w-0 flex-1 accent-action"
              max={film.length - 1}
              value={position}
              onChange={(event) => setPosition(event.target.valueAsNumber)}
            />
            <span className="text-muted tabular-nums">{formatClock(open.elapsedMs)}</span>
            <Button repeats icon={ChevronRight} aria-label="Later frame" onClick={() => step(1)} />
          </div>
        </Modal>
      )}
    </Section>
  );
}
