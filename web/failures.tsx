import type { ErrorRequestHandler } from 'express';
import type { Context } from './dashboard/context.js';
import { sendPage, sitePath } from './dashboard/layout.js';
import { EmptyPage } from './dashboard/parts.js';
import { explain, isForPrograms } from './http.js';
import { callerOf } from './login/access.js';
import { LoginNeeded } from './login/gate.js';
import { askForLogin } from './login/routes.js';

/** Answers a refusal or a failure, as JSON for a program and as a page for a person. */
export function answerFailures(context: Context): ErrorRequestHandler {
  return (error, request, response, next) => {
    if (response.headersSent) return next(error);
    if (error instanceof LoginNeeded) return askForLogin(context, response);
    const { status, message } = explain(error, context.logger);
    response.status(status);
    if (isForPrograms(request)) return void response.json({ error: message });
    const title = status === 404 ? 'Not found' : 'That did not work';
    const { site } = callerOf(request);
    sendPage(
      response,
      { title, anonymous: true },
      <EmptyPage title={title}>
        <p>{message}</p>
        {site ? (
          <a href={sitePath({ name: site })}>Back to the report</a>
        ) : (
          <a href="/">Back to your sites</a>
        )}
      </EmptyPage>,
    );
  };
}
