CREATE TABLE "healing_policies" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"project_id" uuid,
	"overrides" jsonb NOT NULL,
	CONSTRAINT "healing_policies_key" UNIQUE NULLS NOT DISTINCT("workspace_id","project_id")
);
--> statement-breakpoint
ALTER TABLE "healing_policies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "patch_days" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"patch_id" uuid NOT NULL,
	"day" timestamp with time zone NOT NULL,
	"successes" integer NOT NULL,
	"failures" integer NOT NULL,
	CONSTRAINT "patch_days_workspace_id_patch_id_day_pk" PRIMARY KEY("workspace_id","patch_id","day")
);
--> statement-breakpoint
ALTER TABLE "patch_days" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "patch_games" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"patch_id" uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"run_id" uuid,
	"needed" boolean DEFAULT false NOT NULL,
	"has_passed" boolean DEFAULT false NOT NULL,
	"counted" boolean DEFAULT false NOT NULL,
	"cleared" boolean DEFAULT false NOT NULL,
	"rounds" integer DEFAULT 0 NOT NULL,
	"passed_without_at" timestamp with time zone,
	CONSTRAINT "patch_games_key" PRIMARY KEY("workspace_id","patch_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "patch_games" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "patch_versions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"patch_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"action" text NOT NULL,
	CONSTRAINT "patch_versions_workspace_id_patch_id_version_pk" PRIMARY KEY("workspace_id","patch_id","version")
);
--> statement-breakpoint
ALTER TABLE "patch_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "patches" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"template_id" uuid NOT NULL,
	"key" text NOT NULL,
	"patch" json NOT NULL,
	"risk" text NOT NULL,
	"proved" boolean NOT NULL,
	"diff" jsonb NOT NULL,
	"run_id" uuid NOT NULL,
	"attempt" integer NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"base_version" integer NOT NULL,
	"proposals" integer DEFAULT 1 NOT NULL,
	"status" text NOT NULL,
	"history" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"decided_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"applied_at" timestamp with time zone,
	"applied_version" integer,
	"automatic" boolean DEFAULT false NOT NULL,
	"told" uuid[] DEFAULT '{}'::uuid[] NOT NULL,
	"pull" jsonb,
	"pull_error" text,
	"pull_due_at" timestamp with time zone,
	CONSTRAINT "patches_key" UNIQUE("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "patches" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "repository_links" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"template_id" uuid NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"api_url" text NOT NULL,
	"repository" text NOT NULL,
	"branch" text NOT NULL,
	"path" text NOT NULL,
	"sealed_token" text NOT NULL,
	"body" text NOT NULL,
	"auto_merge" boolean NOT NULL,
	CONSTRAINT "repository_links_workspace_id_template_id_pk" PRIMARY KEY("workspace_id","template_id")
);
--> statement-breakpoint
ALTER TABLE "repository_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "game_states" ADD COLUMN "awaits_review" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "without_patch_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "patch_ids" uuid[] DEFAULT '{}'::uuid[] NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "healed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "healing_policies" ADD CONSTRAINT "healing_policies_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "healing_policies" ADD CONSTRAINT "healing_policies_project" FOREIGN KEY ("workspace_id","project_id") REFERENCES "public"."projects"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patch_days" ADD CONSTRAINT "patch_days_patch" FOREIGN KEY ("workspace_id","patch_id") REFERENCES "public"."patches"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patch_games" ADD CONSTRAINT "patch_games_patch" FOREIGN KEY ("workspace_id","patch_id") REFERENCES "public"."patches"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patch_games" ADD CONSTRAINT "patch_games_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patch_versions" ADD CONSTRAINT "patch_versions_patch" FOREIGN KEY ("workspace_id","patch_id") REFERENCES "public"."patches"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patches" ADD CONSTRAINT "patches_template" FOREIGN KEY ("workspace_id","template_id") REFERENCES "public"."templates"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "repository_links" ADD CONSTRAINT "repository_links_template" FOREIGN KEY ("workspace_id","template_id") REFERENCES "public"."templates"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "patch_games_by_game" ON "patch_games" USING btree ("workspace_id","game_id");--> statement-breakpoint
CREATE INDEX "patches_by_template" ON "patches" USING btree ("workspace_id","template_id","status");--> statement-breakpoint
CREATE INDEX "patches_by_time" ON "patches" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "healing_policies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "patch_days" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "patch_games" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "patch_versions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "patches" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "repository_links" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON healing_policies TO playproof_app;--> statement-breakpoint
ALTER TABLE healing_policies FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON patches TO playproof_app;--> statement-breakpoint
ALTER TABLE patches FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON patch_games TO playproof_app;--> statement-breakpoint
ALTER TABLE patch_games FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON patch_days TO playproof_app;--> statement-breakpoint
ALTER TABLE patch_days FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON patch_versions TO playproof_app;--> statement-breakpoint
ALTER TABLE patch_versions FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON repository_links TO playproof_app;--> statement-breakpoint
ALTER TABLE repository_links FORCE ROW LEVEL SECURITY;
