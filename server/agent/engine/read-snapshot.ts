import type { Snapshot, SnapshotNode } from "@/core/engine/snapshot";
import { centerOf, contains } from "@/core/screen/geometry";
import type { FrameHandle, FramePlace } from "../driver/driver";
import { placed } from "../page/compose-screen";
import { VIEWPORTS } from "../page/devices";
import type { Tab } from "../page/tab";
import { StepError } from "./failure";

const documentNumbers = new WeakMap<FrameHandle, number>();
let lastNumber = 0;

/** An element's number in its document, from its `ref`. */
export function idOf({ ref }: SnapshotNode): number {
  return Number(ref.split(":")[1]);
}

function inPage(
  node: SnapshotNode,
  handle: FrameHandle,
  index: number,
  place: FramePlace,
  tab: Tab,
): SnapshotNode {
  if (!documentNumbers.has(handle)) documentNumbers.set(handle, ++lastNumber);
  const qualified = (ref: string | null): string | null => ref && `${documentNumbers.get(handle)}:${ref}`;
  const bbox = placed(place, node.bbox);
  const inView = index === 0 || contains({ x: 0, y: 0, ...VIEWPORTS[tab.host.device] }, centerOf(bbox));
  return {
    ...node,
    ref: qualified(node.ref) ?? "",
    path: [index, ...node.path],
    bbox,
    in_viewport: node.in_viewport && inView,
    label_for: qualified(node.label_for),
    popup: qualified(node.popup),
    ...(node.field && {
      field: { ...node.field, form: qualified(node.field.form), frame: placed(place, node.field.frame) },
    }),
  };
}

/** Joins the snapshots of every frame that is laid out. */
export function readSnapshot(tab: Tab, selector: string | null): Promise<Snapshot> {
  const work = async (): Promise<Snapshot> => {
    const handles = await tab.frames.all();
    const parts = await Promise.all(
      handles.map(async (handle, index) => {
        const place = await tab.frames.place(handle.frameId);
        const part = place?.width ? await tab.frames.call(handle, "takeSnapshot", selector) : null;
        if (part === "not a selector")
          throw new StepError("invalid-step", `${selector} is not a CSS selector.`);
        return part && place ? part.nodes.map((node) => inPage(node, handle, index, place, tab)) : [];
      }),
    );
    return { url: tab.page.url, nodes: parts.flat() };
  };
  return tab.answer(work());
}
