import type { ReactNode } from "react";
import { splitTags } from "@/core/catalogue/tags";
import { Chip } from "../ui/chip";
import { toggled } from "../ui/toggled";
import { TextField } from "./fields";
import { withValue } from "./with-value";

const OFFERED = 12;

interface Props {
  label: string;
  hint: string;
  /** Tags with commas between them. */
  value: string;
  known: string[];
  onChange(text: string): void;
}

export function TagsField({ known, onChange, ...field }: Props): ReactNode {
  const chosen = splitTags(field.value);
  return (
    <div className="space-y-2">
      <TextField {...field} onChange={withValue(onChange)} />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {known.slice(0, OFFERED).map((tag) => (
          <Chip
            key={tag}
            aria-pressed={chosen.includes(tag)}
            onClick={() => onChange(toggled(chosen, tag).join(", "))}
          >
            {tag}
          </Chip>
        ))}
      </div>
    </div>
  );
}
