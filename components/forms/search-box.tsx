import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useHydrated } from "../ui/use-hydrated";

const PAUSE_MS = 250;

export function SearchBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <div className="relative min-w-0 flex-1 basis-56">
      <Search className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted" />
      <input
        type="search"
        disabled={!useHydrated()}
        aria-label={label}
        placeholder={label}
        maxLength={200}
        className="field pl-9"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

/** What has been typed, once the typing pauses. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
