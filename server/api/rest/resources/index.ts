import { type Resource, scopeOf } from "../endpoint";
import { builds } from "./builds";
import { changes } from "./changes";
import { games } from "./games";
import { healing } from "./healing";
import { incidents } from "./incidents";
import { model } from "./model";
import { patches } from "./patches";
import { projects } from "./projects";
import { runs } from "./runs";
import { schedules } from "./schedules";
import { templates } from "./templates";

/** Listing a resource here gives it routes, key scopes and its part of the OpenAPI document. */
export const RESOURCES: Resource[] = [
  projects,
  games,
  builds,
  templates,
  patches,
  healing,
  runs,
  schedules,
  incidents,
  changes,
  model,
];

export const OPERATIONS = RESOURCES.flatMap((resource) =>
  resource.endpoints.map((endpoint) => ({
    ...endpoint,
    tag: resource.name,
    scope: scopeOf(resource, endpoint),
  })),
);
export type Operation = (typeof OPERATIONS)[number];

export const SCOPES = [...new Set(OPERATIONS.map(({ scope }) => scope))];
