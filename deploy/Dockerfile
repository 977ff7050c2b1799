# Untried: this has not been built with a Docker engine. The image has no mongod, so it needs MONGODB_URI.
#   docker build --file deploy/Dockerfile --tag trailcast .
FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/cli/main.js && ln -s /app/dist/cli/main.js /usr/local/bin/trailcast
USER node
ENV TRAILCAST_HOST=0.0.0.0
EXPOSE 4747
ENTRYPOINT ["trailcast"]
CMD ["serve"]
