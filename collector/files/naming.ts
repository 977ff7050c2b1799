import type { PageRules } from '../../contract/page/index.js';
import { memoize } from '../../support/memo.js';
import { admit, type AdmitRules, type Admitted, type DropReason } from '../admit.js';
import { referringSite } from './crowds/referrers.js';
import type { Hit, Visitor } from './hits.js';
import { hostOf, pathOf, plainHost, siteOf, targetOf, toLocation } from './locations.js';
import { arrivalTags } from './sample/arrivals.js';
import { ownReferringSites, servingHosts } from './sample/hosts.js';
import { learnParameters } from './sample/parameters.js';
import { pathSpeller } from './sample/spellings.js';

const REMEMBERED_CHARACTERS = 4_000_000;

/** Passes hits through `admit`, filling in from a sample of them what the files and the user left unsaid. */
export class PageNamer {
  /** What names these files' pages in a crawl or a pages file. */
  readonly rules: PageRules;
  readonly learnedParameters: string[];
  readonly hosts: string[];
  readonly arrivalTags: ReadonlySet<string>;
  private readonly admitRules: AdmitRules;
  private readonly ownSites: Set<string>;
  private readonly respell: (path: string) => string;
  private readonly exportRules = new Map<string, AdmitRules>();

  constructor(sample: Visitor[], given: AdmitRules, serverIgnoresCase: boolean) {
    this.hosts = servingHosts(sample);
    this.ownSites = new Set([...this.hosts.map(siteOf), ...ownReferringSites(sample)]);
    this.arrivalTags = arrivalTags(sample, new Set([...this.ownSites, ...given.origins.map(referringSite)]));
    this.respell = pathSpeller(sample, serverIgnoresCase);
    this.learnedParameters = learnParameters(sample, given, this.respell, this.arrivalTags);
    const keepParameters = [...given.keepParameters, ...this.learnedParameters];
    this.admitRules = {
      origins: given.origins,
      keepParameters,
      excludePaths: given.excludePaths,
      sealKey: given.sealKey,
    };
    const hasSeveralSites = given.origins.length === 0 && new Set(this.hosts.map(siteOf)).size > 1;
    this.rules = {
      origins: hasSeveralSites ? this.hosts.map((host) => `https://${host}`) : given.origins,
      keepParameters,
    };
  }

  admit({ url, referrer, details }: Hit): Admitted | DropReason {
    const isNamed = details?.isNamed;
    if (!referrer && !details?.title && !details?.tags && !isNamed) return this.admitBare(url, this);
    return admit(
      {
        url: this.addressOf(url, this),
        referrer: referrer && this.referrerOf(referrer, this),
        title: details?.title,
        tags: details?.tags,
      },
      isNamed ? this.rulesKeepingAllOf(url) : this.admitRules,
    );
  }

  /** The name here of a page that an export names, if it is still one of the site's. */
  rename(page: string): string | undefined {
    const admitted = admit({ url: page }, this.rulesKeepingAllOf(page));
    return typeof admitted === 'string' ? undefined : admitted.page;
  }

  private readonly admitBare = memoize(
    (url) => admit({ url: this.addressOf(url, this) }, this.admitRules),
    REMEMBERED_CHARACTERS,
  );

  private readonly addressOf = memoize(
    (location) => this.toAddress(hostOf(location), location),
    REMEMBERED_CHARACTERS,
  );

  private readonly referrerOf = memoize((referrer) => {
    const location = toLocation(referrer);
    if (!location) return referrer;
    const host = hostOf(location);
    if (host === '' || this.originOf(host)) return this.toAddress(host, location);
    if (!this.ownSites.has(siteOf(host))) return referrer;
    // A log that names no hosts is of one site, under whatever name its visitors know it by.
    return this.toAddress(this.hosts.some((own) => siteOf(own) === siteOf(host)) ? host : '', location);
  }, REMEMBERED_CHARACTERS);

  private originOf(host: string): string | undefined {
    const { origins } = this.admitRules;
    const hosts = origins.map((origin) => plainHost(origin.replace(/^https?:\/\//, '')));
    return origins[hosts.indexOf(host)] ?? origins[hosts.map(siteOf).indexOf(siteOf(host))];
  }

  /** An address that `admit` reads as meant: servers log ports and schemes that visitors never see. */
  private toAddress(host: string, location: string): string {
    const path = pathOf(location);
    const target = this.respell(path).replace(/^[/\\]+/, '/') + targetOf(location).slice(path.length);
    if (host === '') return target;
    if (this.admitRules.origins.length > 0) return (this.originOf(host) ?? `https://${host}`) + target;
    return siteOf(host) === siteOf(this.hosts[0] ?? '') ? target : `//${host}${target}`;
  }

  /** Whatever parameters are left in a page's name were kept on purpose. */
  private rulesKeepingAllOf(url: string): AdmitRules {
    const names = url.includes('?') ? (url.match(/(?<=[?&])[^=&#?]+/g) ?? []) : [];
    const key = names.join('&');
    let rules = this.exportRules.get(key);
    if (!rules) {
      if (this.exportRules.size > 1000) this.exportRules.clear();
      this.exportRules.set(key, (rules = { ...this.admitRules, keepParameters: names, areNames: true }));
    }
    return rules;
  }
}
