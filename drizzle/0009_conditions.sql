CREATE TABLE "carried_states" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"sealed" text NOT NULL,
	"saved_at" timestamp with time zone NOT NULL,
	CONSTRAINT "carried_states_workspace_id_game_id_device_pk" PRIMARY KEY("workspace_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "carried_states" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "game_states" DROP CONSTRAINT "game_states_workspace_id_game_id_device_pk";--> statement-breakpoint
ALTER TABLE "incident_games" ADD COLUMN "condition" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "carry_state" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "host" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "portal" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "conditions" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "game_states" ADD COLUMN "condition" text;--> statement-breakpoint
ALTER TABLE "game_states" ADD COLUMN "doubted_run_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "host" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "portal" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "conditions" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "condition" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "plain_run_id" uuid;--> statement-breakpoint
ALTER TABLE "carried_states" ADD CONSTRAINT "carried_states_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_plain" FOREIGN KEY ("workspace_id","plain_run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "runs_by_plain" ON "runs" USING btree ("workspace_id","plain_run_id") WHERE plain_run_id is not null;--> statement-breakpoint
ALTER TABLE "game_states" ADD CONSTRAINT "game_states_key" UNIQUE NULLS NOT DISTINCT("workspace_id","game_id","device","condition");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "carried_states" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON carried_states TO playproof_app;--> statement-breakpoint
ALTER TABLE carried_states FORCE ROW LEVEL SECURITY;
