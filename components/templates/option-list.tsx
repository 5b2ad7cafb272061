import type { ReactNode } from "react";
import type { OpenList } from "@/core/template/recording";
import { Button } from "../ui/button";

/** A browser draws a native drop-down outside the page, so the live picture cannot show it. */
export function OptionList({ list, onChoose }: { list: OpenList; onChoose(index: number): void }): ReactNode {
  return (
    <fieldset className="card flex max-h-64 flex-wrap gap-2 overflow-y-auto p-4">
      <legend className="wrap-anywhere px-1 font-medium">Choose for {list.label || "the drop-down"}</legend>
      {list.options.map(({ index, text }) => (
        <Button key={index} onClick={() => onChoose(index)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}
