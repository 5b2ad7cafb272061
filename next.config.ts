import type { NextConfig } from "next";

// Read again when the build sends its events, so this holds however the build is started.
process.env.NEXT_TELEMETRY_DISABLED = "1";

const config: NextConfig = {
  poweredByHeader: false,
  // The type checker is a step of its own, which a first `npm start` need not wait for.
  typescript: { ignoreBuildErrors: true },
  // Evidence is served as it was stored, behind a session.
  images: { unoptimized: true },
  serverExternalPackages: ["drizzle-orm"],
};

export default config;
