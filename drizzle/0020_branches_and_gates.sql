CREATE TABLE "portals" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"name" text NOT NULL,
	"source" text NOT NULL,
	"definition" jsonb NOT NULL,
	CONSTRAINT "portals_name" UNIQUE("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "portals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "branch" text;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "commit" text;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "candidate" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "precedes_id" uuid;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "approved_by" text;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "removed_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "main_branch" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "own_portal" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "gate" jsonb;--> statement-breakpoint
ALTER TABLE "replays" ADD COLUMN "build_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "own_portal" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "gate" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "revision" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "candidate" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "sealed_template" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "frame_cost_ms" real;--> statement-breakpoint
ALTER TABLE "portals" ADD CONSTRAINT "portals_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "runs_by_build" ON "runs" USING btree ("workspace_id","build_id","created_at") WHERE build_id is not null;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "portals" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON portals TO playproof_app;--> statement-breakpoint
ALTER TABLE portals FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE builds NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE runs NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
-- A build that was given as another's previous one was known only by its date.
UPDATE builds SET precedes_id = later.id FROM builds later
  WHERE later.game_id = builds.game_id AND later.created_at = builds.created_at + interval '1 microsecond';--> statement-breakpoint
UPDATE runs SET revision = jsonb_build_object('label', builds.label, 'branch', null, 'commit', null) FROM builds
  WHERE builds.workspace_id = runs.workspace_id AND builds.id = runs.build_id;--> statement-breakpoint
ALTER TABLE builds FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE runs FORCE ROW LEVEL SECURITY;
