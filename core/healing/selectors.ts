import type { SnapshotNode } from "../engine/snapshot";
import { isStable } from "./resemblance";

/** Anything else would need escaping, and could be read as one of the template's variables. */
const PLAIN_NAME = /^[A-Za-z_][\w-]*$/;
const PLAIN_VALUE = /^[^"\\$,]{1,60}$/;

/** Selectors for a node, the likeliest to last first. Each may match other elements too. */
export function selectorsFor({ tag, attributes, dataset, aria_role: role }: SnapshotNode): string[] {
  if (role === "canvas") return [];
  const isName = (name = ""): boolean => PLAIN_NAME.test(name) && isStable(name);
  const by = (name: string, value = ""): string[] =>
    PLAIN_NAME.test(name) && PLAIN_VALUE.test(value) && isStable(value) ? [`${tag}[${name}="${value}"]`] : [];
  const data = Object.entries(dataset).flatMap(([name, value]) =>
    by(`data-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`, value),
  );
  const classes = (attributes.class ?? "").split(" ").filter(isName);
  return [
    ...(isName(attributes.id) ? [`#${attributes.id}`] : []),
    ...data.filter((selector) => /test-?id|action/.test(selector)),
    ...by("name", attributes.name),
    ...classes.map((name) => `${tag}.${name}`),
    ...data,
    ...by("aria-label", attributes["aria-label"]),
    ...by("placeholder", attributes.placeholder),
    ...by("href", attributes.href),
  ];
}

/** The last resort: it breaks whenever the page gains an element. */
export function selectorByPlace({ path, tag }: SnapshotNode): string {
  const children = path.slice(1).map((index) => `:nth-child(${index + 1})`);
  return [":root", ...children.slice(0, -1), `${tag}${children.at(-1) ?? ""}`].join(" > ");
}
