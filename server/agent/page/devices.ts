import type { Device } from "@/core/evidence/report";
import type { Size } from "@/core/screen/geometry";

export const VIEWPORTS: Record<Device, Size> = {
  desktop: { width: 1024, height: 768 },
  mobile: { width: 412, height: 840 },
};
