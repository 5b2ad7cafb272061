import { parseTemplate } from "@/core/template/parse";
import { describeErrors, MAX_TEMPLATE_LENGTH, type Template } from "@/core/template/template";
import { planOf, type Variables } from "@/core/template/variables";
import { messageOf, UsageError } from "./exit-status";
import { readTextFile } from "./read-text-file";

export interface VariableFlags {
  /** Each is `NAME=VALUE`. */
  var?: string[];
  /** Names of environment variables. */
  secret?: string[];
}

export async function readTemplateFile(
  file: string,
  flag = "--template",
): Promise<{ template: Template; source: string }> {
  const parsed = parseTemplate(await readTextFile(flag, file, MAX_TEMPLATE_LENGTH));
  if (!parsed.template)
    throw new UsageError(`${file} is not a template that can be run:\n${describeErrors(parsed.errors)}`);
  return parsed;
}

export async function readTemplate(file: string, flag?: string): Promise<Template> {
  return (await readTemplateFile(file, flag)).template;
}

/** The values given for a template. Refuses them unless they are all that it needs. */
export function readVariables(
  template: Template | undefined,
  { var: pairs = [], secret = [] }: VariableFlags,
): Variables {
  if (!template && pairs.length + secret.length > 0)
    throw new UsageError("--var and --secret are for a template, and there is none.");
  const typed = pairs.map((pair) => {
    const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new UsageError("--var takes NAME=VALUE, such as NICK=Ana.");
    return [name, value];
  });
  const inherited = secret.map((name) => {
    // What was typed may be the secret itself, so it is not repeated.
    if (!process.env[name])
      throw new UsageError("--secret takes the name of an environment variable that has a value.");
    return [name, process.env[name]];
  });
  const variables = { values: Object.fromEntries([...typed, ...inherited]), secret };
  try {
    if (template) planOf(template, variables);
  } catch (cause) {
    throw new UsageError(`${messageOf(cause)} Give values with --var NAME=VALUE or --secret NAME.`, {
      cause,
    });
  }
  return variables;
}
