import { shadowRootOf } from "../dom";

const ids = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const forgetting = new FinalizationRegistry<number>((id) => elements.delete(id));
let lastId = 0;

export function refOf(element: Element): string {
  if (!ids.has(element)) {
    ids.set(element, ++lastId);
    elements.set(lastId, new WeakRef(element));
    forgetting.register(element, lastId);
  }
  return String(ids.get(element));
}

export function childrenOf(element: Element): Element[] {
  return [...(shadowRootOf(element)?.children ?? []), ...element.children];
}

export function parentOf(element: Element): Element | null {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

/** From the parent upward, short of the body. */
export function ancestorsOf(element: Element, limit = Number.POSITIVE_INFINITY): Element[] {
  const found: Element[] = [];
  for (let up = parentOf(element); up && up !== document.body && found.length < limit; up = parentOf(up))
    found.push(up);
  return found;
}

/** A twin has had no snapshot, so it finds the same element by its path. */
export function elementAt({ id, path }: { id?: number; path: number[] }): Element | undefined {
  if (id !== undefined) return elements.get(id)?.deref();
  return path.reduce<Element | undefined>(
    (parent, index) => parent && childrenOf(parent)[index],
    document.documentElement,
  );
}
