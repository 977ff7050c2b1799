import { afterAll, beforeAll, describe } from 'vitest';
import { setStage } from '../stage.js';
import { campaignsCases } from './campaigns.js';
import { eventsCases } from './events.js';
import { framesCases } from './frames.js';
import { harmlessCases } from './harmless.js';
import { installingCases } from './installing.js';
import { navigationCases } from './navigation.js';
import { privacyCases } from './privacy.js';
import { routersCases } from './routers.js';
import { sessionsCases } from './sessions.js';

const CASES = {
  installing: installingCases,
  navigation: navigationCases,
  routers: routersCases,
  frames: framesCases,
  sessions: sessionsCases,
  campaigns: campaignsCases,
  events: eventsCases,
  privacy: privacyCases,
  harmless: harmlessCases,
};

/** Declares every case for one browser, which is started once. Each is given a function that sets the stage. */
export function declareCases(engine, launch) {
  let browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());
  for (const [topic, declare] of Object.entries(CASES))
    describe(topic, () => declare((options) => setStage(browser, options), engine));
}
