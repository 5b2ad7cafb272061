import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Frame } from "../ui/frame";

interface Props {
  src: string;
  /** Shown while the clip is stopped: an animated picture has no pause of its own. */
  still: string | null;
  caption: string;
}

export function Clip({ src, still, caption }: Props): ReactNode {
  const [playing, setPlaying] = useState(true);
  useEffect(() => setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches), []);
  const Icon = playing ? Pause : Play;
  return (
    <figure className="min-w-0">
      <div className="relative">
        <Frame src={playing ? src : still} alt={caption} className="rounded-lg border" />
        <button
          type="button"
          aria-label={playing ? "Stop the clip" : "Play the clip"}
          onClick={() => setPlaying(!playing)}
          className="absolute bottom-2 left-2 grid size-8 place-items-center rounded-full bg-black/70 text-white ring-1 ring-white/30"
        >
          <Icon className="size-4" />
        </button>
      </div>
      <figcaption className="mt-1.5 text-muted text-xs">{caption}</figcaption>
    </figure>
  );
}
