# Untried: this has not been run with a Docker engine.
#   echo "MONGO_PASSWORD=$(openssl rand -hex 24)" > deploy/.env
#   docker compose --file deploy/compose.yaml up --detach
name: trailcast

x-trailcast: &trailcast
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    MONGODB_URI: mongodb://trailcast:${MONGO_PASSWORD:?set it in deploy/.env}@mongo/trailcast?authSource=admin
  depends_on:
    mongo: { condition: service_healthy }

services:
  collector:
    <<: *trailcast
    command: [serve, --no-jobs]
    ports: ['127.0.0.1:4747:4747']
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4747/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *trailcast
    command: [worker]

  mongo:
    image: mongo:8.0
    restart: unless-stopped
    environment:
      MONGO_INITDB_ROOT_USERNAME: trailcast
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD}
      # Without this, MongoDB 8 crashes on Linux 6.19 to 7.0.13 (SERVER-121912).
      GLIBC_TUNABLES: glibc.pthread.rseq=1
    volumes: ['data:/data/db']
    healthcheck:
      test: [CMD, mongosh, --quiet, --host, mongo, --eval, 'db.runCommand({ ping: 1 })']
      interval: 10s

volumes:
  data:
