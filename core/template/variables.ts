import type { InteractionPlan } from "../engine/plan";
import { freeName, isSecretLabel, isSecretName } from "../secrets/names";
import { hasVariable, VARIABLE } from "./fields";
import { type InteractionStep, STEPS } from "./steps";
import type { Template } from "./template";

/** Values for a template's variables, and the names of those that are secret. */
export interface Variables {
  values: Record<string, string>;
  secret?: string[];
}

export function variablesIn({ steps }: Template): string[] {
  return [...new Set([...JSON.stringify(steps).matchAll(VARIABLE)].map(([, name]) => name as string))];
}

function passwordsIn(step: InteractionStep): string[] {
  if (step.op === "set_value") return isSecretLabel(step.label ?? step.selector ?? "") ? [step.value] : [];
  const fields = step.op === "workflow" ? Object.entries(step.fields ?? {}) : [];
  return fields.flatMap(([label, value]) => (isSecretLabel(label) ? [value] : []));
}

/** The template with each password that is written in it made a variable, so that it can be kept with a run. */
export function withoutPasswords(template: Template): Template {
  const secretNames = secretNamesIn(template, []);
  const written = template.steps.flatMap(passwordsIn).filter((value) => value && !hasVariable(value));
  const names = new Map<unknown, string>();
  for (const value of new Set(written))
    names.set(value, freeName("PASSWORD", [...variablesIn(template), ...names.values()]));
  const steps = JSON.parse(JSON.stringify(template.steps), (name, value: unknown) =>
    name !== "op" && name !== "label" && names.has(value) ? `\${${names.get(value)}}` : value,
  );
  const defaults = Object.entries(template.variables ?? {}).filter(([name]) => !secretNames.includes(name));
  return { ...template, ...(template.variables && { variables: Object.fromEntries(defaults) }), steps };
}

function secretNamesIn(template: Template, given: string[]): string[] {
  const inPasswords = template.steps
    .flatMap(passwordsIn)
    .flatMap((value) => [...value.matchAll(VARIABLE)].map(([, name]) => name));
  const named = [...(template.secrets ?? []), ...given, ...inPasswords];
  return variablesIn(template).filter((name) => named.includes(name) || isSecretName(name));
}

/** Puts values in place of variables. They go in as text, and are not read for variables again. Throws in plain words. */
export function planOf(template: Template, given: Variables = { values: {} }): InteractionPlan {
  const values = new Map(Object.entries({ ...template.variables, ...given.values }));
  const used = variablesIn(template);
  const missing = used.filter((name) => !values.has(name));
  if (missing.length > 0) throw new Error(`The template needs a value for ${missing.join(", ")}.`);

  const steps = template.steps.map((written, index): InteractionStep => {
    if (written.op === "expect_js") {
      const own = variablesIn({ steps: [written] }).map((name) => [name, values.get(name) ?? ""]);
      return { ...written, values: Object.fromEntries(own) };
    }
    const { op, ...args }: InteractionStep = JSON.parse(JSON.stringify(written), (_, value: unknown) =>
      typeof value === "string"
        ? value.replace(VARIABLE, (_, name: string) => values.get(name) ?? "")
        : value,
    );
    const [issue] = STEPS[op].safeParse(args).error?.issues ?? [];
    if (issue)
      throw new Error(
        `In step ${index + 1}, with its variable's value, "${String(issue.path[0])}" ${issue.message}.`,
      );
    return { op, ...args } as InteractionStep;
  });
  const secretNames = secretNamesIn(template, given.secret ?? []);
  const secrets = [...secretNames.map((name) => values.get(name) ?? ""), ...steps.flatMap(passwordsIn)];
  return { steps, secrets: [...new Set(secrets)].filter(Boolean), repeatable: template.repeatable ?? false };
}
