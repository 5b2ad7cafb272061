import { seededRandom } from "@/core/maths/random";
import type { PageSettings } from "./api";
import { after, patch } from "./patch";

export function seedRandomness({ seed, clock }: Pick<PageSettings, "seed" | "clock">): void {
  Math.random = seededRandom(seed);
  // On the real clock a game's server must see fresh identifiers, as it does from a player.
  if (clock === "real") return;

  const random = seededRandom(~seed);
  after(Crypto.prototype, ["getRandomValues"], (_, [view]: ArrayBufferView[]) => {
    if (!view) return;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
  });
  patch(
    Crypto.prototype,
    "randomUUID",
    () => (): string =>
      "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(random() * 16).toString(16)),
  );
}
