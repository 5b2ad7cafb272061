import type { ChangeEvent } from "react";

/** Makes a field's `onChange` of a function that takes its value. For a select, `Value` is one of its choices. */
export function withValue<Value extends string = string>(
  use: (value: Value) => void,
): (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => void {
  return (event) => use(event.target.value as Value);
}
