import { describe } from 'vitest';
import { launchFirefox, skipFirefox } from '../helpers/browser.js';
import { declareCases } from './cases/index.js';

describe.skipIf(skipFirefox)('Firefox', () => declareCases('Firefox', launchFirefox));
