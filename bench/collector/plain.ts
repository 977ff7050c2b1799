// The baseline: Express, the user agent parsed each time, and one journaled update for each event.
import express from 'express';
import { MongoClient } from 'mongodb';
import { UAParser } from 'ua-parser-js';

const client = await new MongoClient(process.env.MONGODB_URI, {
  writeConcern: { w: 1, journal: true },
}).connect();
const sessions = client.db().collection('sessions');

const server = express()
  .set('trust proxy', 'loopback')
  .post('/beacon', express.json({ type: '*/*' }), async (request, response) => {
    const { browser, os, device } = new UAParser(request.headers['user-agent']).getResult();
    const { site, events } = request.body;
    const visitor = {
      browser: browser.name,
      system: os.name,
      device: device.type,
      network: request.ip.replace(/\d+$/, '0'),
    };
    for (const { session, view, ...seen } of events) {
      await sessions.updateOne(
        { _id: `${site}/${session}` },
        { $setOnInsert: { site, ...visitor }, $set: { [`views.${view}`]: seen } },
        { upsert: true },
      );
    }
    response.status(204).end();
  })
  .listen(0, '127.0.0.1', () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
