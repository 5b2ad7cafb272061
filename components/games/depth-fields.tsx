import type { ComponentProps, ReactNode } from "react";
import { BUDGET_SECONDS } from "@/core/evidence/report";
import type { Choices } from "../forms/fields";
import { TextField } from "../forms/fields";

export const DEPTH_CHOICES: Choices = [
  ["quick", "Quick: stop at proof of play"],
  ["standard", "Standard: play the whole loop"],
  ["deep", "Deep: explore on"],
];

export function BudgetField(input: ComponentProps<"input">): ReactNode {
  const { min, max } = BUDGET_SECONDS;
  return (
    <TextField label="Budget in seconds" hint="For deep play." type="number" min={min} max={max} {...input} />
  );
}
