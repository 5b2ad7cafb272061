import { click } from "@/core/input/gesture";
import { nearCenterOf } from "@/core/screen/geometry";
import { type Cue, findCues } from "../../../core/screen/cues";
import type { Player } from "../trial/player";

/** A start button that the search has used up must still be able to begin another round. */
const MAX_CUE_USES = { before: 6, inPlay: 12 };

/** Does what the screen says to do, one cue at a time. */
export class CueFollower {
  /** The last cue followed was a restart, or a start that had been followed before. */
  cameBack = false;
  private readonly uses = new Map<string, number>();

  constructor(private readonly player: Player) {}

  /** Follows the first cue of these meanings that works. */
  async follow(...meanings: Cue["meaning"][]): Promise<void> {
    const { player } = this;
    for (const cue of findCues(await player.sight.read())) {
      const uses = this.uses.get(cue.id) ?? 0;
      const meaning = this.meaningOf(cue);
      if (
        !meaning ||
        !meanings.includes(meaning) ||
        uses >= MAX_CUE_USES[player.playing ? "inPlay" : "before"]
      )
        continue;
      if (!(await this.act(cue))) {
        player.map.add({ type: "cue", ref: cue.id, result: "dead" });
        continue;
      }
      this.uses.set(cue.id, uses + 1);
      this.cameBack = meaning === "restart" || (meaning === "start" && uses > 0);
      if (findCues(player.screen).some(({ id }) => id === cue.id))
        player.map.add({ type: "cue", ref: cue.id, result: "lingers" });
      return;
    }
  }

  /** Reads the picture's pixels first, unless this scene has been read. */
  async followRecognised(...meanings: Cue["meaning"][]): Promise<void> {
    const { sight } = this.player;
    if (sight.hasRecognised) return;
    await sight.recognise();
    await this.follow(...(meanings.length > 0 ? meanings : (["start", "restart", "onward"] as const)));
  }

  /** A cue that stayed after it was followed may be part of play, so it waits until controls have been tried. */
  private meaningOf({ id, meaning, overlays }: Cue): Cue["meaning"] | null {
    const { map, playing } = this.player;
    if (!map.route.lingering.includes(id))
      return (overlays || map.menu) && meaning === "onward" ? "start" : meaning;
    // A restart button that is always there helps only once a game has been played to its end.
    return meaning !== "restart" ? "onward" : playing ? meaning : null;
  }

  private async act(cue: Cue): Promise<boolean> {
    const { embeds, surface } = this.player.screen;
    const isByKeys = cue.gestures.every(({ kind }) => kind === "key");
    // Keys reach a game in a frame only once it has been clicked.
    const afterClick = isByKeys && embeds.length > 0 ? [click(nearCenterOf(surface)), ...cue.gestures] : [];
    for (const gesture of [...cue.gestures, ...afterClick]) {
      const outcome = await this.player.attempt(gesture, `The screen says "${cue.text}"`, {
        cue,
        watch: "long",
      });
      if (outcome === "advanced") return true;
    }
    return false;
  }
}
