import { after, patchProperty } from "./patch";

/** Libraries play a shorter, silent sound to unlock a phone's audio. */
const REAL_SOUND_SECONDS = 0.5;
/** A game that looks this often at whether it may play has sounds waiting. */
const LOOKS = 3;

const contexts = new Set<BaseAudioContext>();
let wantsSound = false;
let looks = 0;
/** After a gesture, Chromium resumes a context as soon as any source on it starts. */
let isHandled = false;
let stateOf: (context: BaseAudioContext) => AudioContextState;

export function watchSound(): void {
  const hadGesture = (): boolean => navigator.userActivation.hasBeenActive;
  const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state") ?? {};
  stateOf = (context) => get?.call(context);
  patchProperty<BaseAudioContext, AudioContextState>(BaseAudioContext.prototype, "state", {
    get(context, original): AudioContextState {
      if (context instanceof AudioContext && hadGesture()) {
        contexts.add(context);
        wantsSound ||= ++looks >= LOOKS;
      }
      return original();
    },
  });
  const started = (node: AudioScheduledSourceNode): void => {
    if (!(node.context instanceof AudioContext)) return;
    contexts.add(node.context);
    isHandled ||= hadGesture();
    wantsSound ||=
      !(node instanceof AudioBufferSourceNode) || (node.buffer?.duration ?? 0) > REAL_SOUND_SECONDS;
  };
  after(AudioBufferSourceNode.prototype, ["start"], started);
  after(AudioScheduledSourceNode.prototype, ["start"], started);
  after(AudioContext.prototype, ["resume"], () => {
    isHandled ||= hadGesture();
  });
  after(AudioContext.prototype, ["suspend"], () => {
    isHandled = true;
  });
  after(HTMLMediaElement.prototype, ["play"], () => {
    isHandled ||= hadGesture();
  });
}

export function isSilenced(): boolean {
  if (!wantsSound || isHandled || !navigator.userActivation.hasBeenActive) return false;
  return [...contexts].every((context) => stateOf(context) === "suspended");
}
