CREATE TABLE "builds" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"label" text NOT NULL,
	"bytes" integer NOT NULL,
	"sha256" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "builds" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "game_credentials" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"origin" text NOT NULL,
	"sealed" text NOT NULL,
	CONSTRAINT "game_credentials_workspace_id_game_id_pk" PRIMARY KEY("workspace_id","game_id")
);
--> statement-breakpoint
ALTER TABLE "game_credentials" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "tags" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "devices" text[] DEFAULT '{"desktop"}' NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "build_id" uuid;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "discovery_limit_seconds" integer;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "exploration_limit_seconds" integer;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "locale" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "network" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "ignored_findings" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "build_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "discovery_limit_seconds" integer;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "exploration_limit_seconds" integer;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "locale" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "network" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "ignored_findings" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "builds" ADD CONSTRAINT "builds_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "game_credentials" ADD CONSTRAINT "game_credentials_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "builds_by_game" ON "builds" USING btree ("workspace_id","game_id","created_at");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "builds" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "game_credentials" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON builds TO playproof_app;--> statement-breakpoint
ALTER TABLE builds FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON game_credentials TO playproof_app;--> statement-breakpoint
ALTER TABLE game_credentials FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE games ALTER COLUMN devices TYPE text[] USING ARRAY[device];
