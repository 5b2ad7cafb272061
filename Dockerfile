FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
# With no lock file beside it, the command runs what is built and installs nothing.
RUN npm run -s build && npm prune --omit=dev --ignore-scripts && rm -rf package-lock.json .next/cache

# The image has no browser: games are untrusted code, and play in Browserless containers.
FROM node:24-bookworm-slim
# With an arena for each thread, glibc keeps much of the memory that pictures were decoded in.
ENV NODE_ENV=production HOST=0.0.0.0 PLAYPROOF_DATA_DIR=/data MALLOC_ARENA_MAX=1
RUN install -d -o node -g node /data
COPY --from=build --chown=node:node /app /app
WORKDIR /app
USER node
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["node", "bin/playproof.js"]
CMD ["serve"]
