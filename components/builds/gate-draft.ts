import { COUNT_NAMES, type CountName, FIGURE_NAMES, type FigureName } from "@/core/gate/budgets";
import { GATE, type Gate } from "@/core/gate/gate";

export type GateDraft = Record<FigureName | CountName | "fail_on", string> & { approve_pictures: boolean };

export function gateDraftOf(gate: Gate | null): GateDraft {
  const budgets = [...FIGURE_NAMES, ...COUNT_NAMES].map((name) => [name, String(gate?.[name] ?? "")]);
  return {
    ...Object.fromEntries(budgets),
    fail_on: gate?.fail_on?.join(", ") ?? "",
    approve_pictures: gate?.approve_pictures ?? false,
  };
}

/** Empty fields are left out. One that cannot be read stays as typed, and has a fault. */
export function gateOf({ approve_pictures, ...texts }: GateDraft): {
  gate: Gate | null;
  fault?: { name: string; message: string };
} {
  const isCount = (name: string): boolean => COUNT_NAMES.some((count) => count === name);
  const typed = Object.entries(texts).flatMap(([name, text]) =>
    text.trim() ? [[name, isCount(name) ? Number(text) : text.trim()]] : [],
  );
  const given = { ...Object.fromEntries(typed), ...(approve_pictures && { approve_pictures }) };
  const { data, error } = GATE.safeParse(given);
  const [issue] = error?.issues ?? [];
  return {
    gate: Object.keys(given).length > 0 ? (data ?? given) : null,
    fault: issue && { name: String(issue.path[0]), message: issue.message },
  };
}
