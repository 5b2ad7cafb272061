import type { Snapshot, SnapshotNode } from "../engine/snapshot";
import { freeName, isSecretLabel } from "../secrets/names";

const MAX_NAME_LENGTH = 40;
/** A shorter value would be found in words that only look like it. */
const MIN_TELLING_LENGTH = 3;

function namesOf({ labels, hints, attributes }: SnapshotNode): string[] {
  return [...labels, ...hints, attributes.name ?? "", attributes.id ?? ""].filter(Boolean);
}

/** "Room PIN" gives `ROOM_PIN`. */
function variableNameOf(label: string, otherwise: string): string {
  const words = label.toUpperCase().match(/[A-Z][A-Z\d]*/g) ?? [];
  return words.join("_").slice(0, MAX_NAME_LENGTH) || otherwise;
}

/** The secrets that a person types during a recording. Each place gets a variable of its own, and no value is written down. */
export class RecordedSecrets {
  /** The refs and names of fields that have been password fields, which Show password does not undo. */
  private readonly hidden = new Set<string>();
  private readonly variables = new Map<string, { name: string; value: string }>();

  look({ url, nodes }: Snapshot): void {
    for (const node of nodes.filter(({ attributes }) => attributes.type === "password"))
      for (const mark of [node.ref, ...namesOf(node)]) this.hidden.add(`${url} ${mark}`);
  }

  /** A field that cannot be seen only takes the keys for a canvas. */
  isSecretField(node: SnapshotNode, { url }: Snapshot): boolean {
    const names = namesOf(node);
    return (
      !node.visible ||
      names.some(isSecretLabel) ||
      [node.ref, ...names].some((mark) => this.hidden.has(`${url} ${mark}`)) ||
      this.isIn(node.field?.value ?? "")
    );
  }

  /** Whether the text gives away something that was typed as a secret. */
  isIn(text: string): boolean {
    return [...this.variables.values()].some(
      ({ value }) => value.length >= MIN_TELLING_LENGTH && text.includes(value),
    );
  }

  /** Gives what stands for the value in a step. `otherwise` names the variable if the label has no Latin letters. */
  variableFor(place: string, value: string, label: string, otherwise: string): string {
    const taken = [...this.variables.values()].map(({ name }) => name);
    const name = this.variables.get(place)?.name ?? freeName(variableNameOf(label, otherwise), taken);
    this.variables.set(place, { name, value });
    return `\${${name}}`;
  }
}
