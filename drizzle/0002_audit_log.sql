CREATE TABLE "audit_entries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"subject" text NOT NULL,
	"details" jsonb
);
--> statement-breakpoint
ALTER TABLE "audit_entries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD CONSTRAINT "audit_entries_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_by_time" ON "audit_entries" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "audit_entries" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT ON audit_entries TO playproof_app;--> statement-breakpoint
ALTER TABLE audit_entries FORCE ROW LEVEL SECURITY;
