import { MongoMemoryServer } from 'mongodb-memory-server-core';

export default async function setup(project) {
  const server = await MongoMemoryServer.create({
    binary: { systemBinary: process.env.TRAILCAST_MONGOD, version: '8.0.23' },
    instance: { storageEngine: 'wiredTiger' },
  });
  project.provide('mongodbUri', server.getUri());
  return () => server.stop();
}
