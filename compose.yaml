# The web app, two workers, PostgreSQL and two Browserless servers. docs/pool.md says how to start them.
x-playproof: &playproof
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://playproof:${POSTGRES_PASSWORD:?set it in .env}@database/playproof
    PLAYPROOF_SECRET: ${PLAYPROOF_SECRET:?set it in .env}
    BROWSERLESS_URLS: ws://browsers-1:3000?token=${BROWSERLESS_TOKEN:?set it in .env},ws://browsers-2:3000?token=${BROWSERLESS_TOKEN}
    PLAYPROOF_CONCURRENCY: ${PLAYPROOF_CONCURRENCY:-2}
  volumes: [data:/data]
  networks: [default, browsers]
  depends_on:
    database: { condition: service_healthy }
    browsers-1: { condition: service_started }
    browsers-2: { condition: service_started }

x-browsers: &browsers # Releases before this one fill their disk.
  image: ghcr.io/browserless/chromium:v2.55.3
  restart: unless-stopped
  shm_size: 2gb
  environment:
    TOKEN: ${BROWSERLESS_TOKEN}
    CONCURRENT: 3
    QUEUED: 0
  networks: [browsers]

services:
  web:
    <<: *playproof
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))",
        ]
      start_period: 30s
  worker:
    <<: *playproof
    command: [worker]
    deploy: { replicas: 2 }
  browsers-1: *browsers
  browsers-2: *browsers
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: playproof
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, playproof]
      interval: 3s
      retries: 20

networks:
  # No route out: a game reaches the internet through its worker's proxy or not at all.
  browsers: { internal: true }

volumes:
  data:
  database:
