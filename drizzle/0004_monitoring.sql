CREATE TABLE "channels" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"name" text NOT NULL,
	"kind" text NOT NULL,
	"destination" text NOT NULL,
	"sealed" text NOT NULL,
	"hears" text[] NOT NULL,
	"tags" text[] NOT NULL,
	"enabled" boolean DEFAULT true NOT NULL,
	"busy_until" timestamp with time zone,
	CONSTRAINT "channels_key" UNIQUE("workspace_id","id"),
	CONSTRAINT "channels_name" UNIQUE("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "channels" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "deliveries_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" uuid NOT NULL,
	"incident_id" uuid,
	"event" text NOT NULL,
	"notice" jsonb NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"attempted_at" timestamp with time zone,
	"error" text
);
--> statement-breakpoint
ALTER TABLE "deliveries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "incident_games" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"incident_id" uuid NOT NULL,
	"run_id" uuid,
	"reason" text NOT NULL,
	"picture_key" text,
	"joined_at" timestamp with time zone NOT NULL,
	"left_at" timestamp with time zone,
	"outcome" text,
	CONSTRAINT "incident_games_key" PRIMARY KEY("workspace_id","incident_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "incident_games" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "incidents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"kind" text NOT NULL,
	"cause_key" text NOT NULL,
	"cause" text NOT NULL,
	"opened_at" timestamp with time zone NOT NULL,
	"closed_at" timestamp with time zone,
	"outcome" text,
	"acknowledged_at" timestamp with time zone,
	"acknowledged_by" text,
	"snoozed_until" timestamp with time zone,
	CONSTRAINT "incidents_key" UNIQUE("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "incidents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "game_states" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"run_id" uuid NOT NULL,
	"run_started_at" timestamp with time zone NOT NULL,
	"target" text NOT NULL,
	"verdict" text NOT NULL,
	"tracks" jsonb DEFAULT '{}'::jsonb NOT NULL,
	CONSTRAINT "game_states_workspace_id_game_id_device_pk" PRIMARY KEY("workspace_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "game_states" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "monitors" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"watching" boolean DEFAULT false NOT NULL,
	"ticked_at" timestamp with time zone,
	"resumed_at" timestamp with time zone,
	CONSTRAINT "monitors_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "monitors" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "planned_checks" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"schedule_id" uuid NOT NULL,
	"due_at" timestamp with time zone,
	"stale_at" timestamp with time zone,
	"probe_at" timestamp with time zone,
	CONSTRAINT "planned_checks_key" PRIMARY KEY("workspace_id","game_id","device","schedule_id")
);
--> statement-breakpoint
ALTER TABLE "planned_checks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "probes" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"device" text NOT NULL,
	"memory" jsonb NOT NULL,
	CONSTRAINT "probes_workspace_id_game_id_device_pk" PRIMARY KEY("workspace_id","game_id","device")
);
--> statement-breakpoint
ALTER TABLE "probes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "run_figures" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid,
	"device" text NOT NULL,
	"span" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"counts" jsonb NOT NULL,
	"flakes" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "run_figures_key" UNIQUE NULLS NOT DISTINCT("workspace_id","game_id","span","at","device")
);
--> statement-breakpoint
ALTER TABLE "run_figures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"name" text NOT NULL,
	"covers" jsonb NOT NULL,
	"cadence" jsonb NOT NULL,
	"time_zone" text NOT NULL,
	"windows" jsonb NOT NULL,
	"probe_minutes" integer,
	"paused" boolean DEFAULT false NOT NULL,
	"grace_minutes" integer NOT NULL,
	CONSTRAINT "schedules_key" UNIQUE("workspace_id","id"),
	CONSTRAINT "schedules_name" UNIQUE("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "schedules" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "trigger" text DEFAULT 'manual' NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "confirms_run_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "flaky" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "first_frame_ms" real;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "frame_ms" real;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "finding_codes" text[] DEFAULT '{}'::text[] NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD CONSTRAINT "channels_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_channel" FOREIGN KEY ("workspace_id","channel_id") REFERENCES "public"."channels"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_incident" FOREIGN KEY ("workspace_id","incident_id") REFERENCES "public"."incidents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_games" ADD CONSTRAINT "incident_games_incident" FOREIGN KEY ("workspace_id","incident_id") REFERENCES "public"."incidents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_games" ADD CONSTRAINT "incident_games_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incidents" ADD CONSTRAINT "incidents_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "game_states" ADD CONSTRAINT "game_states_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "monitors" ADD CONSTRAINT "monitors_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_checks" ADD CONSTRAINT "planned_checks_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_checks" ADD CONSTRAINT "planned_checks_schedule" FOREIGN KEY ("workspace_id","schedule_id") REFERENCES "public"."schedules"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "probes" ADD CONSTRAINT "probes_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_figures" ADD CONSTRAINT "run_figures_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_figures" ADD CONSTRAINT "run_figures_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "deliveries_once" ON "deliveries" USING btree ("workspace_id","incident_id","channel_id","event") WHERE event <> 'incident.reminder';--> statement-breakpoint
CREATE INDEX "deliveries_by_position" ON "deliveries" USING btree ("workspace_id","position");--> statement-breakpoint
CREATE INDEX "deliveries_by_channel" ON "deliveries" USING btree ("workspace_id","channel_id","attempted_at");--> statement-breakpoint
CREATE INDEX "deliveries_pending" ON "deliveries" USING btree ("workspace_id","channel_id","position") WHERE status = 'pending';--> statement-breakpoint
CREATE INDEX "incident_games_by_game" ON "incident_games" USING btree ("workspace_id","game_id");--> statement-breakpoint
CREATE INDEX "incident_games_open" ON "incident_games" USING btree ("workspace_id","game_id") WHERE left_at is null;--> statement-breakpoint
CREATE INDEX "incidents_by_time" ON "incidents" USING btree ("workspace_id","opened_at");--> statement-breakpoint
CREATE INDEX "incidents_by_cause" ON "incidents" USING btree ("workspace_id","cause_key","opened_at");--> statement-breakpoint
CREATE INDEX "incidents_open" ON "incidents" USING btree ("workspace_id") WHERE closed_at is null;--> statement-breakpoint
CREATE INDEX "planned_checks_by_due" ON "planned_checks" USING btree ("workspace_id","due_at");--> statement-breakpoint
CREATE INDEX "planned_checks_by_stale" ON "planned_checks" USING btree ("workspace_id","stale_at");--> statement-breakpoint
CREATE INDEX "planned_checks_by_probe" ON "planned_checks" USING btree ("workspace_id","probe_at");--> statement-breakpoint
CREATE INDEX "run_figures_flaky" ON "run_figures" USING btree ("workspace_id","span","at") WHERE flakes > 0;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_confirmed" FOREIGN KEY ("workspace_id","confirms_run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "runs_by_confirmed" ON "runs" USING btree ("workspace_id","confirms_run_id") WHERE confirms_run_id is not null;--> statement-breakpoint
CREATE INDEX "runs_by_verdict" ON "runs" USING btree ("workspace_id","verdict","created_at");--> statement-breakpoint
CREATE INDEX "runs_flaky" ON "runs" USING btree ("workspace_id","created_at") WHERE flaky;--> statement-breakpoint
CREATE INDEX "runs_active" ON "runs" USING btree ("workspace_id","game_id") WHERE status in ('queued', 'running');--> statement-breakpoint
CREATE POLICY "own_workspace" ON "channels" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "deliveries" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "incident_games" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "incidents" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "game_states" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "monitors" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "listed_by_playproof" ON "monitors" AS PERMISSIVE FOR SELECT TO public USING (current_user <> 'playproof_app');--> statement-breakpoint
CREATE POLICY "own_workspace" ON "planned_checks" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "probes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "run_figures" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "schedules" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON channels TO playproof_app;--> statement-breakpoint
ALTER TABLE channels FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON deliveries TO playproof_app;--> statement-breakpoint
ALTER TABLE deliveries FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON incident_games TO playproof_app;--> statement-breakpoint
ALTER TABLE incident_games FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON incidents TO playproof_app;--> statement-breakpoint
ALTER TABLE incidents FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON game_states TO playproof_app;--> statement-breakpoint
ALTER TABLE game_states FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON monitors TO playproof_app;--> statement-breakpoint
ALTER TABLE monitors FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON planned_checks TO playproof_app;--> statement-breakpoint
ALTER TABLE planned_checks FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON probes TO playproof_app;--> statement-breakpoint
ALTER TABLE probes FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON run_figures TO playproof_app;--> statement-breakpoint
ALTER TABLE run_figures FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON schedules TO playproof_app;--> statement-breakpoint
ALTER TABLE schedules FORCE ROW LEVEL SECURITY;--> statement-breakpoint
-- The owner sees no rows while row security is forced.
ALTER TABLE runs NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE game_states NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
INSERT INTO game_states (workspace_id, game_id, device, run_id, run_started_at, target, verdict)
  SELECT DISTINCT ON (game_id, device) workspace_id, game_id, device, id, created_at, target, verdict
  FROM runs WHERE verdict IS NOT NULL ORDER BY game_id, device, created_at DESC;--> statement-breakpoint
ALTER TABLE runs FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE game_states FORCE ROW LEVEL SECURITY;
