import { z } from "zod";
import type { YamlFault } from "../yaml/read-yaml";
import { anyText, flag } from "./fields";
import type { InteractionStep } from "./steps";

export const MAX_TEMPLATE_LENGTH = 65_536;
export const MAX_STEPS = 200;

const variableName = z.string().regex(/^[A-Za-z_]\w*$/, "must be letters, digits and _, such as NICK");

/** Everything in a template but its steps. */
export const HEADING = z.strictObject({
  name: anyText.optional(),
  description: anyText.optional(),
  variables: z
    .record(variableName, anyText, "must list names with their values")
    .optional()
    .describe("Values that are used when none is given."),
  secrets: z
    .array(variableName, "must be a list of variables' names")
    .optional()
    .describe("Variables to keep out of reports and pictures."),
  repeatable: flag.optional().describe("True if sending the steps' forms twice does no harm."),
});

/** A template as it was written, with its variables still in it. */
export interface Template extends z.output<typeof HEADING> {
  steps: InteractionStep[];
}

export type TemplateError = YamlFault;

export function describeErrors(errors: TemplateError[]): string {
  return errors.map(({ line, message }) => `line ${line}: ${message}`).join("\n");
}
