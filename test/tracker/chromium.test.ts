import { launchChromium } from '../helpers/browser.js';
import { declareCases } from './cases/index.js';

declareCases('Chromium', launchChromium);
