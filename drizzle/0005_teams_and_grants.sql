CREATE TABLE "identities" (
	"issuer" text NOT NULL,
	"subject" text NOT NULL,
	"user_id" uuid NOT NULL,
	CONSTRAINT "identities_issuer_subject_pk" PRIMARY KEY("issuer","subject")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"user_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"token_hash" text NOT NULL,
	"created_by" uuid NOT NULL,
	"name" text NOT NULL,
	"prefix" text NOT NULL,
	"scopes" text[] NOT NULL,
	"expires_at" timestamp with time zone,
	"last_used_at" timestamp with time zone,
	CONSTRAINT "api_keys_token" UNIQUE("token_hash"),
	CONSTRAINT "api_keys_key" UNIQUE("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "api_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "badges" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"token_hash" text NOT NULL,
	"game_id" uuid NOT NULL,
	"token" text NOT NULL,
	CONSTRAINT "badges_token" UNIQUE("token_hash"),
	CONSTRAINT "badges_one_a_game" UNIQUE("workspace_id","game_id")
);
--> statement-breakpoint
ALTER TABLE "badges" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "idempotent_requests" (
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"api_key_id" uuid NOT NULL,
	"key" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"fingerprint" text NOT NULL,
	"status" integer,
	"body" jsonb,
	CONSTRAINT "idempotent_requests_workspace_id_api_key_id_key_pk" PRIMARY KEY("workspace_id","api_key_id","key")
);
--> statement-breakpoint
ALTER TABLE "idempotent_requests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"token_hash" text NOT NULL,
	"created_by" uuid NOT NULL,
	"email" text,
	"role" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "invitations_token" UNIQUE("token_hash"),
	CONSTRAINT "invitations_email" UNIQUE("workspace_id","email")
);
--> statement-breakpoint
ALTER TABLE "invitations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "shares" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"workspace_id" uuid DEFAULT nullif(current_setting('playproof.workspace_id', true), '')::uuid NOT NULL,
	"token_hash" text NOT NULL,
	"run_id" uuid NOT NULL,
	CONSTRAINT "shares_token" UNIQUE("token_hash")
);
--> statement-breakpoint
ALTER TABLE "shares" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "users" ALTER COLUMN "password_hash" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "email_verified" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "password_set_at" timestamp with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_creator" FOREIGN KEY ("workspace_id","created_by") REFERENCES "public"."memberships"("workspace_id","user_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "badges" ADD CONSTRAINT "badges_game" FOREIGN KEY ("workspace_id","game_id") REFERENCES "public"."games"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "idempotent_requests" ADD CONSTRAINT "idempotent_requests_api_key" FOREIGN KEY ("workspace_id","api_key_id") REFERENCES "public"."api_keys"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_creator" FOREIGN KEY ("workspace_id","created_by") REFERENCES "public"."memberships"("workspace_id","user_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shares" ADD CONSTRAINT "shares_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "identities_by_user" ON "identities" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "sessions_by_user" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "idempotent_requests_by_time" ON "idempotent_requests" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "shares_by_run" ON "shares" USING btree ("workspace_id","run_id");--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "device";--> statement-breakpoint
CREATE POLICY "own_workspace" ON "api_keys" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "presented_token" ON "api_keys" AS PERMISSIVE FOR SELECT TO public USING (token_hash = current_setting('playproof.token_hash', true));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "badges" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "presented_token" ON "badges" AS PERMISSIVE FOR SELECT TO public USING (token_hash = current_setting('playproof.token_hash', true));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "idempotent_requests" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "own_workspace" ON "invitations" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "presented_token" ON "invitations" AS PERMISSIVE FOR SELECT TO public USING (token_hash = current_setting('playproof.token_hash', true));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "shares" AS PERMISSIVE FOR ALL TO public USING (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid) WITH CHECK (workspace_id = nullif(current_setting('playproof.workspace_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "presented_token" ON "shares" AS PERMISSIVE FOR SELECT TO public USING (token_hash = current_setting('playproof.token_hash', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON api_keys TO playproof_app;--> statement-breakpoint
ALTER TABLE api_keys FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON badges TO playproof_app;--> statement-breakpoint
ALTER TABLE badges FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON idempotent_requests TO playproof_app;--> statement-breakpoint
ALTER TABLE idempotent_requests FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON invitations TO playproof_app;--> statement-breakpoint
ALTER TABLE invitations FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON shares TO playproof_app;--> statement-breakpoint
ALTER TABLE shares FORCE ROW LEVEL SECURITY;
