CREATE TABLE "installation_notes" (
	"name" text PRIMARY KEY NOT NULL,
	"noted_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "thin_after_days" integer;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "thinned_until" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "builds" ADD COLUMN "title" text;--> statement-breakpoint
ALTER TABLE "discarded_folders" ADD COLUMN "process" text;--> statement-breakpoint
ALTER TABLE "idempotent_requests" ADD COLUMN "process" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "without_pictures" boolean DEFAULT false NOT NULL;--> statement-breakpoint
INSERT INTO "installation_notes" SELECT 'predates-thinning', now() WHERE EXISTS (SELECT FROM "users");
