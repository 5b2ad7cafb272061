import type { Choices } from "../forms/fields";

export const DEPTH_CHOICES: Choices = [
  ["quick", "Quick: stop at proof of play"],
  ["standard", "Standard: play the whole loop"],
  ["deep", "Deep: explore on"],
];
