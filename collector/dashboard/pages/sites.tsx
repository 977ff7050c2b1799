import { Router } from 'express';
import { scriptTag } from '../../../contract/site.js';
import { listSites } from '../../../store/sites.js';
import { collectorUrl, type Context } from '../context.js';
import { sendPage } from '../layout.js';
import { Heading, Snippet } from '../parts.js';

export function siteListRoutes(context: Context): Router {
  return Router().get('/', async (request, response) => {
    const sites = await listSites(context.database);
    sendPage(
      response,
      { title: 'Sites' },
      <>
        <Heading title="Sites" />
        {sites.map((site) => (
          <section class="card">
            <h2>{site.name}</h2>
            <Snippet>{scriptTag(collectorUrl(context, request), site.name)}</Snippet>
          </section>
        ))}
      </>,
    );
  });
}
