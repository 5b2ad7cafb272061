// biome-ignore lint/suspicious/noExplicitAny: a patch stands in for functions of every signature
export type AnyFunction = (this: any, ...args: any[]) => any;

/** Replaces a method, if this browser has it, with one built around the original. */
export function patch(
  owner: object | undefined,
  name: string,
  wrap: (original: AnyFunction) => AnyFunction,
): void {
  const methods = owner as Record<string, unknown> | undefined;
  const original = methods?.[name];
  if (methods && typeof original === "function") methods[name] = wrap(original as AnyFunction);
}

/** Calls `notice` after each call of the named methods, with their receiver, arguments and result. */
export function after<This, Result = unknown>(
  owner: object | undefined,
  names: string[],
  // biome-ignore lint/suspicious/noExplicitAny: as above
  notice: (receiver: This, args: any[], result: Result) => void,
): void {
  for (const name of names) {
    patch(
      owner,
      name,
      (original) =>
        function (this: This, ...args: unknown[]): Result {
          const result: Result = original.apply(this, args);
          notice(this, args, result);
          return result;
        },
    );
  }
}

interface Accessors<This, Value> {
  get?: (receiver: This, original: () => Value) => Value;
  afterSet?: (receiver: This, value: Value) => void;
}

export function patchProperty<This, Value>(
  owner: object,
  name: string,
  change: Accessors<This, Value>,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.get) return;
  const { get, set } = original;
  Object.defineProperty(owner, name, {
    ...original,
    get(this: This): Value {
      return change.get ? change.get(this, () => get.call(this)) : get.call(this);
    },
    ...(set && {
      set(this: This, value: Value): void {
        set.call(this, value);
        change.afterSet?.(this, value);
      },
    }),
  });
}
