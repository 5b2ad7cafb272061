import type { Inputs, Outputs } from "./trpc";

export type ModelSettings = Outputs["model"]["settings"];
export type ModelChange = Inputs["model"]["save"]["settings"] & Pick<ModelSettings, "source">;
export type ModelFigures = Outputs["model"]["usage"];
export type MonthSpend = NonNullable<ModelFigures["month"]>;
