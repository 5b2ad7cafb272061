import clsx from "clsx";
import { Gamepad2 } from "lucide-react";
import Image from "next/image";
import { type ReactNode, useState } from "react";
import { Modal } from "./modal";

interface FrameProps {
  src: string | null | undefined;
  alt: string;
  className?: string;
}

/** A game's picture, whole, on a dark screen that keeps its shape while the picture loads. */
export function Frame({ src, alt, className }: FrameProps): ReactNode {
  const [failed, setFailed] = useState<string>();
  return (
    <span
      className={clsx(
        "relative grid aspect-(--frame-shape) place-items-center overflow-hidden bg-screen",
        className,
      )}
    >
      {src && src !== failed ? (
        <Image src={src} alt={alt} fill className="object-contain" onError={() => setFailed(src)} />
      ) : (
        <span className="dotted absolute inset-0 grid place-items-center">
          <Gamepad2 className="size-1/3 max-h-10 text-white/30" />
        </span>
      )}
    </span>
  );
}

interface FigureProps {
  src: string;
  caption: string;
  /** What the picture belongs to, for those who cannot see what is around it. */
  subject: string;
}

/** A captioned picture that opens large. */
export function Figure({ src, caption, subject }: FigureProps): ReactNode {
  const [open, setOpen] = useState(false);
  const title = `${subject}: ${caption}`;
  return (
    <figure className="min-w-0">
      <button
        type="button"
        aria-label={`Enlarge ${title}`}
        onClick={() => setOpen(true)}
        className="block w-full cursor-zoom-in rounded-lg"
      >
        <Frame src={src} alt={title} className="rounded-lg border" />
      </button>
      {open && (
        <Modal title={title} wide onClose={() => setOpen(false)}>
          <Frame src={src} alt={title} className="max-h-[75dvh] min-h-80 w-full rounded-lg" />
        </Modal>
      )}
      <figcaption className="wrap-anywhere mt-1.5 text-muted text-xs">{caption}</figcaption>
    </figure>
  );
}
