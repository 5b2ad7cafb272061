import { accessCases } from "./cases";

export default accessCases({
  procedures: () => ({
    "workspaces.retention": { role: "admin" },
    "workspaces.setRetention": { role: "admin", input: { days: 30 } },
    "workspaces.thinning": { role: "admin" },
    "workspaces.setThinning": { role: "admin", input: { days: 7 } },
    "workspaces.diskShortage": { role: "admin" },
    // With the right name, the stranger would delete their own workspace half-way through the tests.
    "workspaces.delete": { role: "owner", input: { name: "Another name" } },
  }),
  routes: () => ({
    "/api/export": { role: "owner", url: (workspace) => `/api/export?workspace=${workspace}` },
  }),
  sharedTables: {
    discarded_folders: "Its rows outlive their workspace",
    installation_notes: "Of the whole installation",
  },
});
