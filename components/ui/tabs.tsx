import clsx from "clsx";
import type { ReactNode } from "react";
import { capitalise } from "./format";
import { useHydrated } from "./use-hydrated";

export function tabClass(isChosen: boolean): string {
  return clsx(
    "-mb-px border-b-2 px-3 py-2 font-medium",
    isChosen ? "border-accent text-accent" : "border-transparent text-muted hover:text-ink",
  );
}

interface Props {
  label: string;
  tabs: string[];
  chosen: string;
  onChoose(tab: string): void;
}

export function Tabs({ label, tabs, chosen, onChoose }: Props): ReactNode {
  const hydrated = useHydrated();
  return (
    <div role="tablist" aria-label={label} className="flex flex-wrap border-b">
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          disabled={!hydrated}
          aria-selected={tab === chosen}
          className={tabClass(tab === chosen)}
          onClick={() => onChoose(tab)}
        >
          {capitalise(tab)}
        </button>
      ))}
    </div>
  );
}

export function TabPanel({ isShown, children }: { isShown: boolean; children: ReactNode }): ReactNode {
  return (
    <div role="tabpanel" hidden={!isShown} className="space-y-8">
      {children}
    </div>
  );
}
