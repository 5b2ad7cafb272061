CREATE TABLE "game_templates" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"template_id" uuid NOT NULL,
	"origin" text,
	CONSTRAINT "game_templates_workspace_id_game_id_pk" PRIMARY KEY("workspace_id","game_id")
);
--> statement-breakpoint
ALTER TABLE "game_templates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "template_versions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"template_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"source" text NOT NULL,
	"author" text NOT NULL,
	"note" text NOT NULL,
	CONSTRAINT "template_versions_workspace_id_template_id_version_pk" PRIMARY KEY("workspace_id","template_id","version")
);
--> statement-breakpoint
ALTER TABLE "template_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "templates" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"project_id" uuid NOT NULL,
	"name" text NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "templates_key" UNIQUE("workspace_id","id"),
	CONSTRAINT "templates_name" UNIQUE("workspace_id","project_id","name")
);
--> statement-breakpoint
ALTER TABLE "templates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "variables" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"project_id" uuid,
	"game_id" uuid,
	"name" text NOT NULL,
	"secret" boolean NOT NULL,
	"value" text NOT NULL,
	"origin" text,
	CONSTRAINT "variables_of_project" UNIQUE("workspace_id","project_id","name"),
	CONSTRAINT "variables_of_game" UNIQUE("workspace_id","game_id","name"),
	CONSTRAINT "variables_one_owner" CHECK ((project_id is null) <> (game_id is null))
);
--> statement-breakpoint
ALTER TABLE "variables" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "template_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "template_version" integer;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "template_draft" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "project_secrets" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "game_templates" ADD CONSTRAINT "game_templates_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "game_templates" ADD CONSTRAINT "game_templates_template" FOREIGN KEY ("workspace_id","template_id") REFERENCES "public"."templates"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "template_versions" ADD CONSTRAINT "template_versions_template" FOREIGN KEY ("workspace_id","template_id") REFERENCES "public"."templates"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "templates" ADD CONSTRAINT "templates_project" FOREIGN KEY ("workspace_id","project_id") REFERENCES "public"."projects"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "variables" ADD CONSTRAINT "variables_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "variables" ADD CONSTRAINT "variables_project" FOREIGN KEY ("workspace_id","project_id") REFERENCES "public"."projects"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "game_templates_by_template" ON "game_templates" USING btree ("workspace_id","template_id");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "game_templates" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "template_versions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "templates" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "variables" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON game_templates TO playproof_app;--> statement-breakpoint
ALTER TABLE game_templates FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON template_versions TO playproof_app;--> statement-breakpoint
ALTER TABLE template_versions FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON templates TO playproof_app;--> statement-breakpoint
ALTER TABLE templates FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON variables TO playproof_app;--> statement-breakpoint
ALTER TABLE variables FORCE ROW LEVEL SECURITY;--> statement-breakpoint
REVOKE UPDATE, DELETE ON template_versions FROM playproof_app;
