import type { Outputs } from "./trpc";

export type PatchPage = Outputs["patches"]["list"];
export type PatchSummary = PatchPage["items"][number];
export type Patch = Outputs["patches"]["get"];
export type HealingFigures = Outputs["healing"]["figures"];
export type Policy = Outputs["healing"]["policy"];
export type RepositoryLink = NonNullable<Outputs["repositories"]["get"]>;
