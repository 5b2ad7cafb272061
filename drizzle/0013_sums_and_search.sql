CREATE TABLE "model_hours" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"device" text,
	"owner" text NOT NULL,
	"failure" text,
	"calls" integer NOT NULL,
	"input_tokens" bigint NOT NULL,
	"output_tokens" bigint NOT NULL,
	"cost" double precision,
	CONSTRAINT "model_hours_key" UNIQUE NULLS NOT DISTINCT("workspace_id","at","device","owner","failure")
);
--> statement-breakpoint
ALTER TABLE "model_hours" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
DROP INDEX "audit_entries_by_time";--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "words" text GENERATED ALWAYS AS (left(lower(actor || ' ' || action || ' ' || translate(action, '.-', '  ') || ' ' || subject), 640)) STORED NOT NULL;--> statement-breakpoint
ALTER TABLE "model_hours" ADD CONSTRAINT "model_hours_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_by_time" ON "audit_entries" USING btree ("workspace_id","created_at","id","words");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "model_hours" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON model_hours TO playproof_app;--> statement-breakpoint
-- The owner sees no rows while row security is forced.
ALTER TABLE model_calls NO FORCE ROW LEVEL SECURITY;--> statement-breakpoint
INSERT INTO model_hours (workspace_id, at, device, owner, failure, calls, input_tokens, output_tokens, cost)
  SELECT workspace_id, date_trunc('hour', created_at, 'UTC'), device, owner, failure,
    count(*), sum(input_tokens), sum(output_tokens), sum(cost)
  FROM model_calls GROUP BY 1, 2, 3, 4, 5;--> statement-breakpoint
ALTER TABLE model_calls FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE model_hours FORCE ROW LEVEL SECURITY;
