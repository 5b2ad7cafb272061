CREATE TABLE "incident_notes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"incident_id" uuid NOT NULL,
	"author" text NOT NULL,
	"text" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "incident_notes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "game_columns" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"cells" jsonb NOT NULL,
	CONSTRAINT "game_columns_workspace_id_game_id_pk" PRIMARY KEY("workspace_id","game_id")
);
--> statement-breakpoint
ALTER TABLE "game_columns" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "approved_states" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"footprint" jsonb,
	"run_id" uuid,
	"history" jsonb NOT NULL,
	CONSTRAINT "approved_states_workspace_id_game_id_device_pk" PRIMARY KEY("workspace_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "approved_states" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "changes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"items" jsonb NOT NULL,
	"footprint" jsonb NOT NULL,
	"depth" text NOT NULL,
	"run_id" uuid NOT NULL,
	"before_run_id" uuid,
	"found_at" timestamp with time zone NOT NULL,
	"decided_at" timestamp with time zone,
	"decided_by" text
);
--> statement-breakpoint
ALTER TABLE "changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "upload_links" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"token_hash" text NOT NULL,
	"project_id" uuid NOT NULL,
	"name" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "upload_links_token" UNIQUE("token_hash")
);
--> statement-breakpoint
ALTER TABLE "upload_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "project_ids" uuid[];--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "digest_hour" integer DEFAULT 7 NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "time_zone" text DEFAULT 'UTC' NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "digested_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "incidents" ADD COLUMN "owner" text;--> statement-breakpoint
ALTER TABLE "incidents" ADD COLUMN "waiting_on_partner" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "incidents" ADD COLUMN "is_split" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "link_id" uuid;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "submitted_by" text;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "review" text;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "review_note" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "is_name_guessed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "paused" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "verified_by" text;--> statement-breakpoint
ALTER TABLE "api_keys" ADD COLUMN "project_ids" uuid[];--> statement-breakpoint
ALTER TABLE "invitations" ADD COLUMN "project_ids" uuid[];--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "full_run_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "unapproved" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "note_codes" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "incident_notes" ADD CONSTRAINT "incident_notes_incident" FOREIGN KEY ("workspace_id","incident_id") REFERENCES "public"."incidents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "game_columns" ADD CONSTRAINT "game_columns_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approved_states" ADD CONSTRAINT "approved_states_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "upload_links" ADD CONSTRAINT "upload_links_project" FOREIGN KEY ("workspace_id","project_id") REFERENCES "public"."projects"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "incident_notes_by_incident" ON "incident_notes" USING btree ("workspace_id","incident_id","created_at");--> statement-breakpoint
CREATE INDEX "changes_by_status" ON "changes" USING btree ("workspace_id","status","created_at");--> statement-breakpoint
CREATE INDEX "changes_by_game" ON "changes" USING btree ("workspace_id","game_id");--> statement-breakpoint
CREATE UNIQUE INDEX "changes_one_open" ON "changes" USING btree ("workspace_id","game_id","device") WHERE status in ('pending', 'rejected');--> statement-breakpoint
CREATE INDEX "builds_submitted" ON "builds" USING btree ("workspace_id","created_at") WHERE review is not null;--> statement-breakpoint
CREATE INDEX "runs_with_notes" ON "runs" USING btree ("workspace_id","created_at","id","note_codes","game_id","device","verdict") WHERE note_codes <> '{}' and confirms_run_id is null;--> statement-breakpoint
CREATE POLICY "own_projects" ON "channels" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false);--> statement-breakpoint
CREATE POLICY "own_projects" ON "deliveries" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false);--> statement-breakpoint
CREATE POLICY "own_projects" ON "incident_games" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "incidents" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or id in (select incident_id from incident_games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or id in (select incident_id from incident_games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "builds" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "carried_states" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "game_credentials" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "games" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or project_id = any(nullif(current_setting('playproof.project_ids', true), '')::uuid[])) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or project_id = any(nullif(current_setting('playproof.project_ids', true), '')::uuid[]));--> statement-breakpoint
CREATE POLICY "own_projects" ON "projects" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or id = any(nullif(current_setting('playproof.project_ids', true), '')::uuid[])) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or id = any(nullif(current_setting('playproof.project_ids', true), '')::uuid[]));--> statement-breakpoint
CREATE POLICY "own_projects" ON "badges" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_projects" ON "shares" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or exists (select from runs where runs.id = run_id)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or exists (select from runs where runs.id = run_id));--> statement-breakpoint
CREATE POLICY "own_projects" ON "replays" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or exists (select from runs where runs.id = run_id)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or exists (select from runs where runs.id = run_id));--> statement-breakpoint
CREATE POLICY "own_projects" ON "runs" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "incident_notes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_projects" ON "incident_notes" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "game_columns" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_projects" ON "game_columns" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or false);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "approved_states" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_projects" ON "approved_states" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "changes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_projects" ON "changes" AS RESTRICTIVE FOR ALL TO public USING ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games)) WITH CHECK ((select nullif(current_setting('playproof.project_ids', true), '')::uuid[] is null) or game_id in (select id from games));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "upload_links" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "presented_token" ON "upload_links" AS PERMISSIVE FOR SELECT TO public USING (token_hash = current_setting('playproof.token_hash', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON approved_states, changes, game_columns, incident_notes, upload_links TO playproof_app;--> statement-breakpoint
ALTER TABLE approved_states FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE changes FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE game_columns FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE incident_notes FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE upload_links FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE runs NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
UPDATE runs SET note_codes = array(
    SELECT DISTINCT finding ->> 'code' FROM jsonb_array_elements(report -> 'findings') finding WHERE finding ->> 'severity' = 'note')
  WHERE report -> 'findings' @> '[{"severity": "note"}]';--> statement-breakpoint
ALTER TABLE runs FORCE ROW LEVEL SECURITY;
