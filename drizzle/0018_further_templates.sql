ALTER TABLE "game_states" DROP CONSTRAINT "game_states_key";--> statement-breakpoint
DROP INDEX "runs_one_pin";--> statement-breakpoint
ALTER TABLE "game_templates" DROP CONSTRAINT "game_templates_workspace_id_game_id_pk";--> statement-breakpoint
ALTER TABLE "game_templates" ADD CONSTRAINT "game_templates_key" PRIMARY KEY("workspace_id","game_id","template_id");--> statement-breakpoint
ALTER TABLE "incident_games" ADD COLUMN "further_template_id" uuid;--> statement-breakpoint
ALTER TABLE "game_states" ADD COLUMN "further_template_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "further_template_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "further_template_name" text;--> statement-breakpoint
ALTER TABLE "game_templates" ADD COLUMN "further" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_one_further_pin" ON "runs" USING btree ("workspace_id","game_id","device","further_template_id") WHERE pinned and further_template_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "game_templates_one_main" ON "game_templates" USING btree ("workspace_id","game_id") WHERE not further;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_one_pin" ON "runs" USING btree ("workspace_id","game_id","device") WHERE pinned and further_template_id is null;--> statement-breakpoint
ALTER TABLE "game_states" ADD CONSTRAINT "game_states_key" UNIQUE NULLS NOT DISTINCT("workspace_id","game_id","device","condition","further_template_id");