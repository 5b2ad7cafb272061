/** Each engine with the globals that give it away. Engines built on others come first. */
const ENGINE_GLOBALS: [string, string[]][] = [
  ["Unity", ["createUnityInstance", "UnityLoader", "unityInstance"]],
  ["Godot", ["GODOT_CONFIG", "Godot"]],
  ["Construct", ["cr_createRuntime", "C3", "RuntimeInterface", "c3_runtimeInterface"]],
  ["GameMaker", ["GameMaker_Init"]],
  ["Defold", ["EngineLoader", "GameArchiveLoader"]],
  ["PICO-8", ["pico8_buttons", "_cartdat"]],
  ["RPG Maker", ["$dataSystem"]],
  ["GDevelop", ["gdjs"]],
  ["Cocos", ["CocosEngine"]],
  ["Phaser", ["Phaser"]],
  ["PixiJS", ["PIXI", "__PIXI_APP__"]],
  ["Babylon.js", ["BABYLON"]],
  ["three.js", ["THREE", "__THREE__"]],
  ["Crafty", ["Crafty"]],
  ["CreateJS", ["createjs"]],
];

export function detectEngine(): string | null {
  const globals = window as unknown as Record<
    string,
    { VERSION?: string; isWebGLAvailable?: unknown } | undefined
  >;
  if (globals.Engine?.isWebGLAvailable) return "Godot";
  const name = ENGINE_GLOBALS.find(([, names]) => names.some((global) => global in globals))?.[0] ?? null;
  const major = name === "Phaser" ? /^\d+/.exec(String(globals.Phaser?.VERSION))?.[0] : undefined;
  return major ? `${name} ${major}` : name;
}
