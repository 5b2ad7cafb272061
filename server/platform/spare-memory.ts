import { setFlagsFromString } from "node:v8";

/** With memory to spare, V8 lets its heap grow to four times what is in use before it collects. */
const COLLECT_SOONER = "--heap-growing-percent=40";
/** Compiling WebAssembly a second time on other threads leaves 35 MB behind for OCR, and more for PGlite. */
const COMPILE_ONCE = "--no-liftoff";

/** Call it before the database is opened. */
export function spareMemory(): void {
  for (const flag of [COLLECT_SOONER, COMPILE_ONCE]) setFlagsFromString(flag);
}
