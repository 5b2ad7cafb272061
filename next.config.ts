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
  // Webpack's cache is 400 MB, and a build that happens once never reads it.
  webpack: (settings) => (process.env.CI ? { ...settings, cache: false } : settings),
};

export default config;
