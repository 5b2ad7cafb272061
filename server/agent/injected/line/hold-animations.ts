import { after, patch } from "../patch";

/** These browsers cannot stop a document's timeline, so each animation is stopped, and still tells its own rate. */
export function holdAnimations(): void {
  const rates = new WeakMap<Animation, number>();
  const real = Object.getOwnPropertyDescriptor(Animation.prototype, "playbackRate");
  const hold = (animation: Animation): void => {
    if (rates.has(animation) || animation.playState !== "running") return;
    rates.set(animation, animation.playbackRate);
    real?.set?.call(animation, 0);
  };
  Object.defineProperty(Animation.prototype, "playbackRate", {
    get(this: Animation): number {
      return rates.get(this) ?? real?.get?.call(this);
    },
    set(this: Animation, rate: number): void {
      if (rates.has(this)) rates.set(this, rate);
      else real?.set?.call(this, rate);
    },
  });
  // These depend on the direction, which a rate of nought has not.
  for (const name of ["finish", "reverse", "play"])
    patch(
      Animation.prototype,
      name,
      (original) =>
        function (this: Animation): void {
          real?.set?.call(this, this.playbackRate);
          rates.delete(this);
          original.call(this);
          hold(this);
        },
    );
  after<Element, Animation>(Element.prototype, ["animate"], (_, __, animation) => hold(animation));
  for (const root of [Document, ShadowRoot])
    after<Node, Animation[]>(root.prototype, ["getAnimations"], (_, __, all) => all.forEach(hold));
  for (const type of ["animationstart", "transitionrun"])
    addEventListener(type, () => document.getAnimations(), true);
}
