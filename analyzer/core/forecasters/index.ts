import type { Method } from '../../../contract/method.js';
import { colony } from './colony/index.js';
import type { Learner } from './forecaster.js';
import { paper } from './paper/index.js';

export const LEARNERS: Record<Method, Learner> = { colony, paper };
