CREATE TABLE "trusted_keys" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"game_id" uuid NOT NULL,
	"key_id" uuid NOT NULL,
	CONSTRAINT "trusted_keys_workspace_id_game_id_key_id_pk" PRIMARY KEY("workspace_id","game_id","key_id")
);
--> statement-breakpoint
ALTER TABLE "trusted_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "key_id" uuid;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "gets_secrets" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "trusted_keys" ADD CONSTRAINT "trusted_keys_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trusted_keys" ADD CONSTRAINT "trusted_keys_key" FOREIGN KEY ("workspace_id","key_id") REFERENCES "public"."api_keys"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "trusted_keys" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON trusted_keys TO playproof_app;--> statement-breakpoint
ALTER TABLE trusted_keys FORCE ROW LEVEL SECURITY;
