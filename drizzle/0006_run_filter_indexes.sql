CREATE INDEX "runs_by_device" ON "runs" USING btree ("workspace_id","device","created_at");--> statement-breakpoint
CREATE INDEX "runs_with_findings" ON "runs" USING btree ("workspace_id","created_at") WHERE finding_codes <> '{}';
