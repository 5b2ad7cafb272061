import { cancel, schedule, virtualNow } from "./clock";
import { native } from "./native";
import { after, patch, patchProperty } from "./patch";
import { holdFor } from "./pending";

const TIME_UPDATE_MS = 250;

function seconds(): number {
  return virtualNow() / 1000;
}

/** Web Audio sources stay silent, and end when the virtual clock says that they would. */
function virtualiseWebAudio(): void {
  const endings = new WeakMap<AudioNode, number>();
  const endAt = (node: AudioNode, time: number): void => {
    cancel(endings.get(node));
    endings.set(
      node,
      schedule(() => node.dispatchEvent(new Event("ended")), (time - seconds()) * 1000),
    );
  };
  const whenLive = <Node extends AudioNode>(
    owner: object,
    name: string,
    act: (node: Node, args: number[]) => void,
  ): void =>
    patch(
      owner,
      name,
      (original) =>
        function (this: Node, ...args: number[]): void {
          if (this.context instanceof OfflineAudioContext) original.apply(this, args);
          else act(this, args);
        },
    );

  patchProperty<BaseAudioContext, number>(BaseAudioContext.prototype, "currentTime", {
    get: (context, original) => (context instanceof OfflineAudioContext ? original() : seconds()),
  });
  whenLive<AudioBufferSourceNode>(
    AudioBufferSourceNode.prototype,
    "start",
    (node, [when = 0, offset = 0, length]) => {
      if (node.loop || !node.buffer) return;
      endAt(
        node,
        Math.max(when, seconds()) + (length ?? node.buffer.duration - offset) / node.playbackRate.value,
      );
    },
  );
  whenLive(AudioScheduledSourceNode.prototype, "start", () => undefined);
  whenLive(AudioScheduledSourceNode.prototype, "stop", (node, [when = 0]) => endAt(node, when));
  // Before a gesture this promise never settles.
  after(AudioContext.prototype, ["resume"], (_, __, promise) => {
    if (navigator.userActivation.hasBeenActive) holdFor("work", promise);
  });
}

interface Playback {
  /** Virtual seconds at which the position was zero; null while paused. */
  origin: number | null;
  position: number;
  ticker?: number;
}

/** Audio and video elements do not really play: their position and events follow the virtual clock. */
function virtualiseMedia(): void {
  const playbacks = new WeakMap<HTMLMediaElement, Playback>();
  const prototype = HTMLMediaElement.prototype;
  const announce = (media: HTMLMediaElement, ...types: string[]): void => {
    for (const type of types) schedule(() => media.dispatchEvent(new Event(type)), 0);
  };
  const positionOf = ({ origin, position }: Playback): number =>
    origin === null ? position : seconds() - origin;
  const stop = (playback: Playback): void => {
    playback.position = positionOf(playback);
    playback.origin = null;
    cancel(playback.ticker);
  };
  const tick = (media: HTMLMediaElement, playback: Playback): void => {
    announce(media, "timeupdate");
    if (!(positionOf(playback) >= media.duration)) return;
    if (media.loop) {
      playback.origin = seconds();
      return;
    }
    stop(playback);
    playback.position = media.duration;
    announce(media, "pause", "ended");
  };

  patch(
    prototype,
    "play",
    (original) =>
      function (this: HTMLMediaElement): Promise<void> {
        const allowed =
          navigator.userActivation.hasBeenActive || (this.muted && this instanceof HTMLVideoElement);
        if (!allowed || this.error || this.srcObject) return original.call(this);
        const playback = playbacks.get(this) ?? { origin: null, position: 0 };
        playbacks.set(this, playback);
        if (playback.origin === null) {
          if (this.networkState !== this.NETWORK_LOADING && this.readyState === 0) this.load();
          playback.origin = seconds() - (playback.position >= this.duration ? 0 : playback.position);
          playback.ticker = schedule(() => tick(this, playback), TIME_UPDATE_MS, true);
          announce(this, "play", "playing");
        }
        return native.Promise.resolve();
      },
  );
  after<HTMLMediaElement>(prototype, ["pause"], (media) => {
    const playback = playbacks.get(media);
    if (!playback || playback.origin === null) return;
    stop(playback);
    announce(media, "pause");
  });
  const follow =
    <Value>(read: (playback: Playback, media: HTMLMediaElement) => Value) =>
    (media: HTMLMediaElement, original: () => Value): Value => {
      const playback = playbacks.get(media);
      return playback ? read(playback, media) : original();
    };
  patchProperty(prototype, "paused", { get: follow(({ origin }) => origin === null) });
  patchProperty(prototype, "ended", {
    get: follow((playback, media) => positionOf(playback) >= media.duration),
  });
  patchProperty<HTMLMediaElement, number>(prototype, "currentTime", {
    get: follow(positionOf),
    afterSet(media, position): void {
      const playback = playbacks.get(media);
      if (!playback) return;
      playback.position = position;
      if (playback.origin !== null) playback.origin = seconds() - position;
    },
  });
}

export function virtualiseAudio(): void {
  virtualiseWebAudio();
  virtualiseMedia();
}
