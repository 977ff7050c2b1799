import { describe } from 'vitest';
import { launchWebKit, skipWebKit } from '../helpers/webkit.js';
import { declareCases } from './cases/index.js';

describe.skipIf(skipWebKit)('WebKit', () => declareCases('WebKit', launchWebKit));
