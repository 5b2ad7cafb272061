-- Roles belong to the whole server, so another database may have made this one, even just now.
DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'playproof_app') THEN
    CREATE ROLE playproof_app NOLOGIN NOBYPASSRLS;
  END IF;
EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
END $$;--> statement-breakpoint
-- A user who may not grant the role can still use it, if an administrator granted it before.
DO $$
BEGIN
  GRANT playproof_app TO CURRENT_USER;
EXCEPTION
  WHEN unique_violation THEN NULL;
  WHEN insufficient_privilege THEN
    IF NOT pg_has_role('playproof_app', 'member') THEN RAISE; END IF;
END $$;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE
  ON workspaces, memberships, projects, games, runs, replays, run_events, run_actions, run_decisions, run_controls
  TO playproof_app;--> statement-breakpoint
ALTER TABLE workspaces FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE memberships FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE projects FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE games FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE runs FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE replays FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE run_events FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE run_actions FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE run_decisions FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE run_controls FORCE ROW LEVEL SECURITY;
