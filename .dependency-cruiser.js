/** Imports go one way: app -> api -> services -> platform -> db -> core. `jobs` joins `services` and `agent`. */
const MAY_IMPORT = {
  core: [],
  db: ["core"],
  "server/platform": ["db", "core"],
  "server/services": ["server/platform", "db", "core"],
  "server/api": ["server/services", "server/platform", "db", "core"],
  "server/agent": ["server/platform", "core"],
  "server/jobs": ["server/services", "server/agent", "server/platform", "db", "core"],
  "server/cli": [
    "server/jobs",
    "server/api",
    "server/services",
    "server/agent",
    "server/platform",
    "db",
    "core",
  ],
  components: ["core", "server/api"],
  app: ["components", "server/api", "server/services", "server/platform", "core"],
  bench: [
    "e2e",
    "server/cli",
    "server/api",
    "server/services",
    "server/agent",
    "server/platform",
    "db",
    "core",
  ],
};

const folders = (names) => `^(${names.join("|")})/`;

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `imports-of-${layer}`,
      severity: "error",
      from: { path: folders([layer]) },
      to: { path: folders([...Object.keys(MAY_IMPORT), "e2e"]), pathNot: folders([layer, ...allowed]) },
    })),
    {
      name: "components-take-only-types-from-the-api",
      severity: "error",
      from: { path: "^components/" },
      to: { path: "^server/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "checks-need-no-database",
      severity: "error",
      from: { path: folders(["server/agent", "server/cli/check"]) },
      to: { path: folders(["db", "server/services"]), reachable: true },
    },
    {
      name: "only-the-driver-knows-the-browser",
      severity: "error",
      from: { path: "^server/agent/", pathNot: "^server/agent/driver/chromium/" },
      to: { path: "node_modules/playwright-core|^server/agent/driver/chromium/(?!chromium-driver)" },
    },
    { name: "core-is-pure", severity: "error", from: { path: "^core/" }, to: { dependencyTypes: ["core"] } },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "no-cycles-in-the-agent-even-of-types",
      severity: "error",
      from: { path: "^server/agent/" },
      to: { circular: true },
    },
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.tsx?$|^bench/forms/gallery/" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
      mainFields: ["module", "main", "types"],
    },
  },
};
