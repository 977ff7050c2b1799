import type { RequestHandler } from 'express';
import type { Database } from '../store/database.js';
import { SILENCE_LIMIT, whileAnswering } from '../store/silence.js';
import { DATABASE_AWAY } from './http.js';

/** Answers in place of the routes after it, once MongoDB has fallen silent. */
export function answerInOutage(database: Database): RequestHandler {
  return (request, response, next) => {
    const isApi = request.path.startsWith('/api/');
    const handle = () =>
      new Promise((resolve) => {
        response.once('close', resolve);
        next();
      });
    whileAnswering(database, handle, SILENCE_LIMIT.request).catch(() => {
      if (response.headersSent) return;
      response.status(503).set({ 'Retry-After': '5', 'Cache-Control': 'no-store' });
      if (isApi) response.json({ error: DATABASE_AWAY });
      else response.type('text').send(`${DATABASE_AWAY}\n`);
    });
  };
}
