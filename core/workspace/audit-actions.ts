/** What the audit log can say was done, for each kind of thing that it is done to. */
interface Verbs {
  account: "password-changed" | "password-reset" | "provider-connected" | "provider-disconnected";
  "api-key": "created" | "revoked";
  badge: "created" | "revoked";
  build:
    | "uploaded"
    | "made-current"
    | "pictures-approved"
    | "approved"
    | "rejected"
    | "secrets-allowed"
    | "secrets-withdrawn";
  change: "approved" | "rejected";
  channel: "created" | "changed" | "deleted" | "tested" | "resent";
  game:
    | "created"
    | "imported"
    | "updated"
    | "tagged"
    | "moved"
    | "deleted"
    | "paused"
    | "resumed"
    | "verified"
    | "verification-ended"
    | "state-cleared"
    | "credentials-set"
    | "credentials-removed"
    | "template-chosen"
    | "template-added"
    | "template-removed";
  "healing-policy": "saved";
  incident:
    | "acknowledged"
    | "snoozed"
    | "unsnoozed"
    | "triaged"
    | "rechecked"
    | "split"
    | "marked-false-alarm"
    | "noted"
    | "false-alarm-undone";
  invitation: "created" | "revoked";
  member: "joined" | "left" | "removed" | "role-changed" | "projects-changed";
  model: "set" | "turned-off" | "tested";
  patch: "applied" | "rejected" | "reverted";
  portal: "saved" | "deleted";
  project: "created" | "renamed" | "deleted";
  recording: "started";
  repository: "linked" | "unlinked";
  run: "started" | "cancelled" | "replayed" | "pinned" | "unpinned";
  schedule: "created" | "changed" | "paused" | "resumed" | "run" | "deleted";
  share: "created" | "revoked";
  template: "created" | "saved" | "tried" | "deleted";
  "upload-link": "created" | "revoked";
  variable: "set" | "removed";
  workspace: "created" | "renamed" | "exported" | "retention-changed" | "thinning-changed";
}

export type AuditVerb<Kind extends keyof Verbs> = Verbs[Kind];
export type AuditAction = { [Kind in keyof Verbs]: `${Kind}.${Verbs[Kind]}` }[keyof Verbs];
