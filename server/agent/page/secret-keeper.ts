import type { Screen } from "@/core/screen/screen";
import { maskText } from "@/core/secrets/mask";
import { hideSecrets } from "../vision/hide-secrets";
import type { Picture } from "../vision/picture";

/** Far more than is kept of any line, and a secret that this cuts is masked all the same. */
const MAX_READ = 20_000;

/** Keeps a run's secrets out of its words and pictures. */
export class SecretKeeper {
  /** A secret has gone where no text can be read: into a canvas as keys, or into a texture. */
  isInPixels = false;

  constructor(readonly secrets: string[]) {}

  mask(text: string): string {
    return maskText(text.slice(0, MAX_READ), this.secrets);
  }

  isIn(text: string): boolean {
    return maskText(text, this.secrets) !== text;
  }

  /** Paints over each line that holds a secret and has a known place. */
  paintOver(picture: Picture, screen: Screen): Picture {
    this.isInPixels ||= screen.texts.some(({ text, box }) => !box && this.isIn(text));
    return hideSecrets(picture, { ...screen, texts: screen.texts.filter(({ box }) => box) }, this.secrets);
  }
}
