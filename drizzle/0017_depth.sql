ALTER TABLE "games" ADD COLUMN "depth" text DEFAULT 'standard' NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "budget_seconds" integer DEFAULT 120 NOT NULL;--> statement-breakpoint
ALTER TABLE "schedules" ADD COLUMN "depth" text;--> statement-breakpoint
ALTER TABLE "schedules" ADD COLUMN "budget_seconds" integer;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "depth" text DEFAULT 'standard' NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "budget_seconds" integer DEFAULT 120 NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "toured" boolean DEFAULT false NOT NULL;