import { listen, native } from "./native";
import { after, patch, patchProperty } from "./patch";

const TYPES: Record<string, string> = {
  mp4: 'video/mp4; codecs="avc1.42E01E"',
  m4a: 'audio/mp4; codecs="mp4a.40.2"',
  aac: "audio/aac",
  mp3: "audio/mpeg",
  ogg: 'audio/ogg; codecs="vorbis"',
  ogv: 'video/ogg; codecs="theora"',
  webm: "video/webm",
};

const SIGNATURES: [extension: string, start: RegExp][] = [
  ["m4a", /^.{4}ftyp/s],
  ["ogg", /^OggS/],
  ["mp3", /^ID3/],
];

export const lackedCodecs = new Set<string>();

function noteFailure({ target }: Event): void {
  if (!(target instanceof HTMLMediaElement)) return;
  noteIfLacked(/\.(\w+)(\?|$)/.exec(target.currentSrc)?.[1]?.toLowerCase());
}

function noteIfLacked(extension = ""): void {
  const type = TYPES[extension];
  if (type && !native.createElement("video").canPlayType(type))
    lackedCodecs.add(`a codec for .${extension} files`);
}

/** Notes media that failed because this browser cannot play its format, which is not the game's fault. */
export function trackCodecs(): void {
  const watch = (target: EventTarget): void => listen(target, ["error"], noteFailure);
  watch(window);
  patchProperty(HTMLMediaElement.prototype, "src", { afterSet: watch });
  after(HTMLMediaElement.prototype, ["load", "play"], watch);
  patch(
    BaseAudioContext.prototype,
    "decodeAudioData",
    (original) =>
      function (this: BaseAudioContext, bytes: unknown, ...rest: unknown[]): Promise<AudioBuffer> {
        const head =
          bytes instanceof ArrayBuffer && bytes.byteLength > 0 ? new Uint8Array(bytes.slice(0, 8)) : [];
        const text = String.fromCharCode(...head);
        noteIfLacked(SIGNATURES.find(([, start]) => start.test(text))?.[0]);
        return original.call(this, bytes, ...rest);
      },
  );
}
