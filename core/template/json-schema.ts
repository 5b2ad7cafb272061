import { z } from "zod";
import { OPS, SHORTHANDS, STEPS } from "./steps";
import { HEADING, MAX_STEPS } from "./template";

type Schema = z.core.JSONSchema.JSONSchema;

function convert(schema: z.ZodType): Schema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    target: "draft-7",
    override({ jsonSchema }) {
      // An editor reads `value: 20` as a number. Playproof reads it as the text that was typed.
      if (jsonSchema.type === "string" && !jsonSchema.enum && !jsonSchema.pattern)
        Object.assign(jsonSchema, { type: ["string", "number", "boolean"] });
    },
  });
  return converted;
}

/** The template format, for editors. */
export function templateJsonSchema(): Schema {
  const heading = convert(HEADING);
  const full = OPS.map((op) => [op, convert(STEPS[op])] as const);
  const forms = full.map(([op, args]) => {
    const short = args.properties?.[SHORTHANDS[op] ?? ""];
    const anyOf = [args, ...(short ? [short] : []), ...(args.required?.length ? [] : [{ type: "null" }])];
    return [op, { description: args.description, anyOf }];
  });
  const step: Schema = {
    anyOf: [
      {
        type: "object",
        properties: Object.fromEntries(forms),
        additionalProperties: false,
        minProperties: 1,
        maxProperties: 1,
      },
      {
        enum: full.filter(([, args]) => !args.required?.length && !args.properties?.label).map(([op]) => op),
      },
    ],
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Playproof template",
    ...heading,
    properties: {
      $schema: { type: "string" },
      ...heading.properties,
      steps: { type: "array", minItems: 1, maxItems: MAX_STEPS, items: step },
    },
    required: ["steps"],
  };
}
