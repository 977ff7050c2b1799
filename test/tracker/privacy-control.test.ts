import { onTestFinished, test } from 'vitest';
import { launchFirefox, skipFirefox } from '../helpers/browser.js';
import { expectSilence } from './cases/privacy.js';
import { setStage } from './stage.js';

test.skipIf(skipFirefox)("obeys Firefox's own Global Privacy Control", async () => {
  const browser = await launchFirefox({ 'privacy.globalprivacycontrol.enabled': true });
  onTestFinished(() => browser.close());
  await expectSilence(await setStage(browser, { attributes: 'data-debug' }), 'GPC or DNT');
});
