ALTER TABLE "patches" DROP CONSTRAINT "patches_template";
--> statement-breakpoint
DROP INDEX "deliveries_once";--> statement-breakpoint
ALTER TABLE "incident_games" ADD COLUMN "muted_until" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "incident_games" ADD COLUMN "told" uuid[] DEFAULT '{}'::uuid[] NOT NULL;--> statement-breakpoint
ALTER TABLE "patch_days" ADD COLUMN "repeats" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "patches" ADD CONSTRAINT "patches_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "deliveries_by_incident" ON "deliveries" USING btree ("workspace_id","incident_id","channel_id","position");--> statement-breakpoint
-- The owner sees no rows while row security is forced.
ALTER TABLE incidents NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE incident_games NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE game_states NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE deliveries NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE group_figures NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
-- A false alarm goes on muting those of its games that have not passed since.
UPDATE incident_games part SET muted_until = part.left_at + interval '7 days'
  FROM incidents
  WHERE incidents.id = part.incident_id AND incidents.kind <> 'stale' AND part.outcome = 'false-alarm'
    AND NOT EXISTS (
      SELECT FROM game_states state
      WHERE state.game_id = part.game_id AND state.device = part.device
        AND state.condition IS NOT DISTINCT FROM part.condition
        AND to_timestamp((state.tracks -> incidents.kind ->> 'goodAt')::numeric / 1000) >= part.left_at);--> statement-breakpoint
-- A channel knows of the games that its messages named.
UPDATE incident_games part SET told = ARRAY(
    SELECT DISTINCT channel_id FROM deliveries
    WHERE deliveries.workspace_id = part.workspace_id AND deliveries.incident_id = part.incident_id
      AND notice -> 'games' @> jsonb_build_array(jsonb_build_object('id', part.game_id, 'device', part.device)))
  WHERE left_at IS NULL;--> statement-breakpoint
-- The sums over all present games are those of the projects together.
INSERT INTO group_figures (workspace_id, span, at, device, counts)
  SELECT workspace_id, span, at, device, jsonb_object_agg(key, total) FROM (
    SELECT workspace_id, span, at, device, key, sum(value::int) AS total
    FROM group_figures CROSS JOIN jsonb_each_text(counts)
    WHERE tag IS NULL
    GROUP BY 1, 2, 3, 4, 5
  ) sums GROUP BY 1, 2, 3, 4;--> statement-breakpoint
ALTER TABLE incidents FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE incident_games FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE game_states FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE deliveries FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE group_figures FORCE ROW LEVEL SECURITY;
