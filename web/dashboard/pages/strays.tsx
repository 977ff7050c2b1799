import type { Strays } from '../../../contract/intake.js';
import type { Site } from '../../../contract/site/index.js';
import { counted } from '../../../support/spelling.js';
import { sitePath } from '../layout.js';

/** Names what a tag got wrong. */
export function StrayNotices({ site, strays }: { site: Site; strays: Strays }) {
  return (
    <>
      {strays.otherNames.map(({ name, events }) => (
        <p class="notice warn">
          {counted(events, 'event')} came from a tag with{' '}
          <code>
            data-site="<bdi>{name}</bdi>"
          </code>
          . For this site, write <code>data-site="{site.name}"</code> and <code>?site={site.name}</code>.
        </p>
      ))}
      {strays.otherOrigins.map(({ name, events }) => (
        <p class="notice warn">
          {counted(events, 'event')} came from{' '}
          {name === 'null' ? (
            'a page with no address, such as a file or a sandboxed frame. Open the page from its server.'
          ) : (
            <>
              <b>{name}</b>, which is not an address of this site. If it should be, add it in the{' '}
              <a href={sitePath(site, '/settings#pages')}>settings</a>.
            </>
          )}
        </p>
      ))}
    </>
  );
}
